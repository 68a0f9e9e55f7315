package verdict

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/anishathalye/porcupine"

	"parklock/reservation"
)

// DoubleSale starts the detail of a violation of the first promise.
const DoubleSale = "double sale"

const searchTimeout = time.Minute

type stepKind int

const (
	granted stepKind = iota
	released
	refused
)

type step struct {
	kind        stepKind
	reservation string
}

// slotModel is one slot, whose state is the reservation that has it.
var slotModel = porcupine.Model{
	Init: func() any { return "" },
	Step: func(holder, input, _ any) (bool, any) {
		switch s := input.(step); s.kind {
		case granted:
			return holder == "", s.reservation
		case released:
			return holder == s.reservation, ""
		default:
			return holder != "", holder
		}
	},
}

// Linearizable checks, for each slot, that some order of its grants, releases
// and refusals fits both the clients' clocks and one holder at a time. What the
// lot did by itself is taken from its records, give or take the ClockError.
func Linearizable(e *Evidence) []Violation {
	q := newInquiry(e)
	slots := q.operations()
	for _, slot := range slices.Sorted(maps.Keys(slots)) {
		switch porcupine.CheckOperationsTimeout(slotModel, slots[slot], searchTimeout) {
		case porcupine.Ok:
		case porcupine.Unknown:
			q.broken(1, "the history of %s was too tangled to decide", slot)
		case porcupine.Illegal:
			sales := slices.DeleteFunc(slots[slot], func(o porcupine.Operation) bool { return o.Input.(step).kind == refused })
			if porcupine.CheckOperationsTimeout(slotModel, sales, searchTimeout) == porcupine.Ok {
				q.broken(2, "%s was refused while it was free", slot)
			} else {
				q.broken(1, "%s: %s had two holders at once", DoubleSale, slot)
			}
		}
	}
	return q.violations
}

func (q *inquiry) operations() map[string][]porcupine.Operation {
	slots := map[string][]porcupine.Operation{}
	add := func(lot, slot string, s step, when Span) {
		name := fmt.Sprintf("slot %s of lot %s", slot, lot)
		slots[name] = append(slots[name], porcupine.Operation{Input: s, Call: when.Call.UnixNano(), Return: when.Return.UnixNano()})
	}
	around := func(t reservation.Time) Span { return Span{t.UTC().Add(-q.ClockError), t.UTC().Add(q.ClockError)} }

	for _, h := range q.Holds {
		if h.Reservation != "" {
			add(h.Lot, h.Slot, step{granted, h.Reservation}, h.Span)
		} else if h.Slot != "" {
			add(h.Lot, h.Slot, step{kind: refused}, h.Span)
		}
	}
	for _, r := range q.Reservations {
		firstSlot := r.Slot
		if h := q.byPlate[r.Plate]; h.Reservation == r.ID {
			firstSlot = h.Slot
		} else {
			add(r.Lot, r.Slot, step{granted, r.ID}, around(r.CreatedAt))
		}
		for _, c := range q.actions[r.ID][reservation.ActionRollback] {
			add(r.Lot, firstSlot, step{released, r.ID}, around(c.At))
		}
		for _, c := range q.actions[r.ID][reservation.ActionReseat] {
			add(r.Lot, r.Slot, step{granted, r.ID}, around(c.At))
		}
		if when, ended := q.Endings[r.ID]; ended && !q.cancelledAfterRollback(r) {
			add(r.Lot, r.Slot, step{released, r.ID}, when)
		}
	}
	return slots
}
