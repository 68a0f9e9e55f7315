package verdict

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parklock/reservation"
)

func during(from, to int64) Span { return Span{time.Unix(from, 0), time.Unix(to, 0)} }

// goodRun is one slot: held by "lapsed", refused to another, rolled back, and then sold to "sold".
func goodRun() *Evidence {
	lapsed := reservation.Reservation{ID: "lapsed", Lot: "lot", Slot: "A", Driver: "ann", Plate: "1", State: reservation.Expired, Version: 2, Amount: 5}
	sold := reservation.Reservation{ID: "sold", Lot: "lot", Slot: "A", Driver: "bo", Plate: "3", State: reservation.Confirmed, Version: 3, Amount: 5, Paid: 5}
	return &Evidence{
		History: History{
			Holds: []Hold{
				{Span: during(10, 11), Lot: "lot", Slot: "A", Plate: "1", Reservation: "lapsed"},
				{Span: during(12, 13), Lot: "lot", Slot: "A", Plate: "2"},
				{Span: during(30, 31), Lot: "lot", Slot: "A", Plate: "3", Reservation: "sold"},
			},
			Endings: map[string]Span{}, Shown: []reservation.Reservation{lapsed, sold},
			PayKeys: map[string]int{"sold": 1}, Paid: []string{"p"},
		},
		Stored: Stored{
			Slots: map[string][]string{"lot": {"A"}}, Reservations: []reservation.Reservation{lapsed, sold},
			Compensations: []reservation.Compensation{{Reservation: "lapsed", Action: reservation.ActionRollback, At: 20_000, Due: 19_000}},
			Payments:      []Payment{{ID: "p", Reservation: "sold", State: reservation.PaymentApplied, Charged: 5}},
		},
		Listeners:  []Listener{{Driver: "ann", Since: time.Unix(1, 0), Versions: map[string]int64{"lapsed": 2}}},
		Maps:       []Map{{Lot: "lot", Slots: map[string]reservation.SlotState{"A": reservation.SlotReserved}}},
		ClockError: time.Second,
	}
}

func judge(e *Evidence) []Violation { return append(Linearizable(e), Settled(e)...) }

// addUnanswered stores a reservation for the hold that was refused.
func addUnanswered(e *Evidence) {
	e.Reservations = append(e.Reservations, reservation.Reservation{ID: "late", Lot: "lot", Slot: "A", Plate: "2", State: reservation.Expired, CreatedAt: 23_000})
	e.Compensations = append(e.Compensations, reservation.Compensation{Reservation: "late", Action: reservation.ActionRollback, At: 26_000})
}

func TestAGoodRunPasses(t *testing.T) {
	e := goodRun()
	require.Empty(t, judge(e))

	addUnanswered(e)
	e.Holds[1].Unsure = true
	require.Empty(t, judge(e), "an attempt without an answer may take effect after a later one was refused")
}

func TestACancelAfterTheRollbackFreesNothingAgain(t *testing.T) {
	e := goodRun()
	e.Reservations[0].State, e.Reservations[0].Version = reservation.Cancelled, 3
	e.Endings["lapsed"], e.Listeners[0].Versions["lapsed"] = during(40, 41), 3
	require.Empty(t, judge(e))
}

func TestEveryCheckCanFail(t *testing.T) {
	for want, spoil := range map[string]func(*Evidence){
		"promise 1: double sale":         func(e *Evidence) { e.Holds[2].Span = during(14, 15) },
		"refused while it was free":      func(e *Evidence) { e.Holds[1].Span = during(25, 26) },
		"was shown, but is not stored":   func(e *Evidence) { e.Shown[1].Version++ },
		"was both":                       func(e *Evidence) { e.Shown[1].Slot = "B" },
		"that its driver ended it":       func(e *Evidence) { e.Endings["sold"] = during(40, 41) },
		"its hold was refused":           addUnanswered,
		"still held":                     func(e *Evidence) { e.Reservations[0].State = reservation.Held },
		"was paid, and then rolled back": func(e *Evidence) { e.Reservations[1].State = reservation.Expired },
		"has 2 rollback records":         func(e *Evidence) { e.Compensations = append(e.Compensations, e.Compensations[0]) },
		"has 0 rollback records":         func(e *Evidence) { e.Compensations = nil },
		"before its deadline":            func(e *Evidence) { e.Compensations[0].Due = 21_000 },
		"heard of version 1":             func(e *Evidence) { e.Listeners[0].Versions["lapsed"] = 1 },
		"is open, but the provider took": func(e *Evidence) { e.Payments[0].State = reservation.PaymentOpen },
		"is returned, but the provider":  func(e *Evidence) { e.Payments[0].State = reservation.PaymentReturned },
		"took 5 and gave back 5":         func(e *Evidence) { e.Payments[0].GivenBack = 5 },
		"was taken, but is not stored":   func(e *Evidence) { e.Paid = append(e.Paid, "q") },
		"its payments add up to 0":       func(e *Evidence) { e.Payments = nil },
		"has no current map":             func(e *Evidence) { e.Maps[0].Stale = true },
		"shows lot lot as":               func(e *Evidence) { e.Maps[0].Slots["A"] = reservation.SlotFree },
		"one hold made both":             func(e *Evidence) { e.Reservations[1].Plate = "1" },
		"has 1 payments from 0 keys":     func(e *Evidence) { clear(e.PayKeys) },
	} {
		e := goodRun()
		spoil(e)
		require.Contains(t, fmt.Sprint(judge(e)), want)
	}
}
