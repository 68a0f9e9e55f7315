package layout

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"parklock/reservation"
)

// A generated garage, in metres.
const (
	bayWidth   = 2.5
	bayDepth   = 5.0
	aisleWidth = 6.0

	maxBaysBetweenAisles = 20

	maxLevels = 100
	maxRows   = 26 + 26*26 // A to ZZ
	maxBays   = 1000
)

// Generate lays out a garage with the given rows on each level and bays in each
// row. Rows run east from a lane along the west wall. Row A lies along the south
// wall, and the others stand back to back between aisles. Slots have ids such as
// L1-A-01, and come level by level, the shortest drive from the entrance first.
// An error is a BadRequest *reservation.Error.
func Generate(levels, rows, bays int) ([]reservation.Slot, []reservation.Entrance, error) {
	if err := cmp.Or(checkCount("levels", levels, maxLevels), checkCount("rows", rows, maxRows), checkCount("bays", bays, maxBays)); err != nil {
		return nil, nil, err
	}
	total := levels * rows * bays
	if total > reservation.MaxSlots {
		return nil, nil, refuse("--levels × --rows × --bays is %d slots, and a lot has at most %d", total, reservation.MaxSlots)
	}
	slots := make([]reservation.Slot, 0, total)
	var entrances []reservation.Entrance
	spots := spotsByDrive(rows, bays)
	for n := 1; n <= levels; n++ {
		level := "L" + strconv.Itoa(n)
		entrances = append(entrances, reservation.Entrance{Level: level, At: reservation.Point{0, aisleMiddle(0)}})
		for _, s := range spots {
			east, north := s.west+bayWidth, s.south+bayDepth
			slots = append(slots, reservation.Slot{
				ID:      fmt.Sprintf("%s-%s-%02d", level, rowName(s.row), s.bay+1),
				Level:   level,
				Zone:    rowName(s.row),
				At:      &reservation.Point{s.west + bayWidth/2, s.south + bayDepth/2},
				Outline: []reservation.Point{{s.west, s.south}, {east, s.south}, {east, north}, {s.west, north}},
			})
		}
	}
	return slots, entrances, nil
}

func checkCount(flag string, count, most int) error {
	if count < 1 || count > most {
		return refuse("--%s must be 1 to %d, not %d", flag, most, count)
	}
	return nil
}

// spot is where a bay lies on every level.
type spot struct {
	row, bay    int
	west, south float64
}

func spotsByDrive(rows, bays int) []spot {
	// Cross aisles cut a long row into blocks of about equal length.
	blocks := int(math.Ceil(float64(bays) / maxBaysBetweenAisles))
	spots := make([]spot, 0, rows*bays)
	for row := range rows {
		for bay := range bays {
			spots = append(spots, spot{
				row: row, bay: bay,
				west:  float64(bay)*bayWidth + float64(1+bay*blocks/bays)*aisleWidth,
				south: float64(row)*bayDepth + float64((row+1)/2)*aisleWidth,
			})
		}
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(a.west+aisleMiddle(a.row), b.west+aisleMiddle(b.row)) })
	return spots
}

// aisleMiddle is how far north the aisle runs that serves a row.
func aisleMiddle(row int) float64 {
	return bayDepth + aisleWidth/2 + float64(row/2)*(2*bayDepth+aisleWidth)
}

// rowName counts A to Z, then AA to ZZ.
func rowName(row int) string {
	if row < 26 {
		return string(rune('A' + row))
	}
	return rowName(row/26-1) + rowName(row%26)
}
