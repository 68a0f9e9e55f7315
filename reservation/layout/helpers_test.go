package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parklock/reservation"
	"parklock/reservation/layout"
)

type (
	slots   = []reservation.Slot
	options = layout.Options
)

func mustImport(t *testing.T, file string, current *reservation.Config, o options) (*reservation.Config, layout.Report) {
	t.Helper()
	lot, report, err := layout.Import([]byte(file), current, "riverside", o)
	require.NoError(t, err)
	return lot, report
}

func requireRefusal(t *testing.T, file string, o options, parts ...string) {
	t.Helper()
	lot, _, err := layout.Import([]byte(file), nil, "riverside", o)
	require.Nil(t, lot)
	require.Equal(t, reservation.BadRequest, reservation.AsError(err).Code)
	for _, part := range parts {
		require.ErrorContains(t, err, part)
	}
}

func notes(report layout.Report) string { return strings.Join(report.Notes, "\n") }

// shown maps ids to labels.
func shown(lot *reservation.Config) map[string]string {
	labels := map[string]string{}
	for _, slot := range lot.Slots {
		labels[slot.ID] = slot.Label
	}
	return labels
}

// position is that many metres from 45° N, 7° E, by the published lengths of a degree there.
func position(east, north float64) string {
	return fmt.Sprintf("[%.9f,%.9f]", 7+east/78_847, 45+north/111_132)
}

func point(east float64) string {
	return `{"type":"Point","coordinates":` + position(east, 0) + `}`
}

// box runs clockwise from its south-west corner.
func box(east, north, width, depth float64) string {
	return fmt.Sprintf(`{"type":"Polygon","coordinates":[[%s,%s,%s,%s,%[1]s]]}`,
		position(east, north), position(east, north+depth), position(east+width, north+depth), position(east+width, north))
}

func feature(properties, geometry string) string {
	return `{"type":"Feature","properties":{` + properties + `},"geometry":` + geometry + `}`
}

func collection(features ...string) string {
	return `{"type":"FeatureCollection","features":[` + strings.Join(features, ",\n") + `]}`
}
