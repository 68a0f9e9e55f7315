package layout

import (
	"math"

	"parklock/reservation"
)

// grid finds a point's neighbour on its level in constant time, even in a file
// that puts every bay on one spot.
type grid struct {
	reach float64
	cells map[gridCell][]gridEntry
}

type gridCell struct {
	level string
	x, y  int
}

type gridEntry struct {
	at    reservation.Point
	index int
}

// cellsPerReach makes any two points in a cell neighbours, so a cell need keep only two.
const cellsPerReach = 2

func newGrid(reach float64) grid { return grid{reach, map[gridCell][]gridEntry{}} }

func (g grid) cell(level string, at reservation.Point) gridCell {
	size := g.reach / cellsPerReach
	return gridCell{level, int(math.Floor(at[0] / size)), int(math.Floor(at[1] / size))}
}

func (g grid) add(level string, at reservation.Point, index int) {
	if cell := g.cell(level, at); len(g.cells[cell]) < 2 {
		g.cells[cell] = append(g.cells[cell], gridEntry{at, index})
	}
}

// nearest returns the index of the closest point within reach, other than except.
func (g grid) nearest(level string, at reservation.Point, except int) (index int, found bool) {
	centre, best := g.cell(level, at), g.reach
	for x := centre.x - cellsPerReach; x <= centre.x+cellsPerReach; x++ {
		for y := centre.y - cellsPerReach; y <= centre.y+cellsPerReach; y++ {
			for _, entry := range g.cells[gridCell{level, x, y}] {
				if distance := math.Hypot(entry.at[0]-at[0], entry.at[1]-at[1]); distance < best && entry.index != except {
					index, found, best = entry.index, true, distance
				}
			}
		}
	}
	return index, found
}
