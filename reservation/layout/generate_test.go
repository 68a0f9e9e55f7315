package layout_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"parklock/reservation"
	"parklock/reservation/layout"
)

func TestGenerate(t *testing.T) {
	garage, entrances, err := layout.Generate(2, 4, 30)
	require.NoError(t, err)
	require.Len(t, garage, 240)
	require.Equal(t, []reservation.Entrance{{Level: "L1", At: reservation.Point{0, 8}}, {Level: "L2", At: reservation.Point{0, 8}}}, entrances)
	require.Equal(t, reservation.Slot{
		ID: "L1-A-01", Level: "L1", Zone: "A", At: &reservation.Point{7.25, 2.5},
		Outline: []reservation.Point{{6, 0}, {8.5, 0}, {8.5, 5}, {6, 5}},
	}, garage[0])
	require.Equal(t, []string{"L1-B-01", "L1-A-02", "L1-D-30", "L2-A-01"}, []string{garage[1].ID, garage[2].ID, garage[119].ID, garage[120].ID})

	at := map[string]reservation.Point{}
	for i, a := range garage[:120] {
		at[a.ID] = *a.At
		for _, b := range garage[:i] {
			require.True(t, math.Abs(a.At[0]-b.At[0]) >= 2.5 || math.Abs(a.At[1]-b.At[1]) >= 5, "%s overlaps %s", a.ID, b.ID)
		}
	}
	require.Equal(t, 5.0+6, at["L1-B-01"][1]-at["L1-A-01"][1], "an aisle")
	require.Equal(t, 5.0, at["L1-C-01"][1]-at["L1-B-01"][1], "back to back")
	require.Equal(t, 2.5+6, at["L1-A-16"][0]-at["L1-A-15"][0], "a cross aisle")
}

func TestImportGenerates(t *testing.T) {
	lot, _ := mustImport(t, "", nil, options{Rows: 28, Bays: 1})
	require.Equal(t, "L1-AB-01", lot.Slots[27].ID)
	lot.Slots[0].Features = []string{"ev"}

	wider, report := mustImport(t, "", lot, options{Rows: 28, Bays: 120})
	require.Equal(t, 28, report.Unchanged)
	require.Equal(t, []string{"ev"}, wider.Slots[0].Features)
	require.Contains(t, report.Added, "L1-A-120")

	requireRefusal(t, "", options{Rows: 2}, "--bays must be 1 to 1000")
	requireRefusal(t, "", options{Levels: 100, Rows: 100, Bays: 100}, "at most 50000")
	requireRefusal(t, "id\nA", options{Rows: 2, Bays: 2}, "not both")
}
