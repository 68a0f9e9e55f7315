package tariff

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestPrice(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	require.NoError(t, err)
	night := []Band{{Days: []string{"fri", "sat"}, From: "22:00", To: "06:00", PerHour: 200}}
	plain := Tariff{PerHour: 600, StepMinutes: 15}
	banded := Tariff{PerHour: 600, StepMinutes: 60, Bands: night}
	const monday = "2027-03-01 08:00"

	for name, tc := range map[string]struct {
		tariff  Tariff
		start   string
		minutes int
		want    int64
	}{
		"a begun step counts whole":       {plain, monday, 16, 300},
		"free up to the free minutes":     {Tariff{PerHour: 600, StepMinutes: 15, FreeMinutes: 30}, monday, 30, 0},
		"then paid from the first":        {Tariff{PerHour: 600, StepMinutes: 15, FreeMinutes: 30}, monday, 31, 450},
		"rounded once, not by step":       {Tariff{PerHour: 100, StepMinutes: 1}, monday, 10, 17},
		"half goes up":                    {Tariff{PerHour: 1, StepMinutes: 30}, monday, 30, 1},
		"each 24 hours is capped":         {Tariff{PerHour: 600, StepMinutes: 15, DailyCap: 4000}, monday, 49 * 60, 8600},
		"a step is in the day it starts":  {Tariff{PerHour: 60, StepMinutes: 1000, DailyCap: 1500}, monday, 1500, 1500},
		"a step is priced by its start":   {banded, "2027-03-05 21:30", 120, 800},
		"Saturday's band runs to Sunday":  {banded, "2027-03-07 05:00", 120, 800},
		"Friday morning is Thursday's":    {banded, "2027-03-05 05:00", 60, 600},
		"the short night has seven hours": {banded, "2027-03-27 22:00", 8 * 60, 7*200 + 600},
		"the long night has nine":         {banded, "2027-10-30 22:00", 9 * 60, 9 * 200},
		"the first band wins": {
			Tariff{StepMinutes: 60, Bands: []Band{{From: "08:00", To: "09:00", PerHour: 1}, {From: "00:00", To: "24:00", PerHour: 10}}},
			monday, 120, 11,
		},
		"the dearest stay is exact": {Tariff{PerHour: maxAmount, StepMinutes: 1440}, monday, 500 * 1440, 366 * 24 * maxAmount},
	} {
		t.Run(name, func(t *testing.T) {
			pricer, err := tc.tariff.In(berlin)
			require.NoError(t, err)
			start, err := time.ParseInLocation("2006-01-02 15:04", tc.start, berlin)
			require.NoError(t, err)
			got, lines := pricer.Price(start, start.Add(time.Duration(tc.minutes)*time.Minute))
			require.Equal(t, tc.want, got)
			for _, line := range lines {
				got -= line.Amount
			}
			require.Zero(t, got, "the lines add up")
		})
	}
}

func TestValidateNamesTheField(t *testing.T) {
	for field, tariff := range map[string]Tariff{
		"per_hour":      {PerHour: -1, StepMinutes: 1},
		"step_minutes":  {},
		"bands[0].from": {StepMinutes: 1, Bands: []Band{{From: "25:00", To: "06:00"}}},
		"bands[0].days": {StepMinutes: 1, Bands: []Band{{Days: []string{"Friday"}, From: "22:00", To: "06:00"}}},
	} {
		require.ErrorContains(t, tariff.Validate(), field)
	}
}
