package reservation

import (
	"slices"
	"strings"
)

// decide answers every valid event with a decision and not an error, so that a
// barrier that stays down is remembered under its event id too.
func (c Gate) decide(l *lot) (Result, error) {
	car, err := identify(c.Plate, c.Code)
	if err != nil {
		return Result{}, err
	}
	var decision GateDecision
	switch c.Direction {
	case "in":
		decision = l.admit(car)
	case "out":
		decision = l.letOut(car)
	default:
		return Result{}, Errorf(BadRequest, `direction must be "in" or "out"`)
	}
	if decision.Currency == "" {
		decision.Currency = l.config.Currency
	}
	return Result{Gate: &decision}, nil
}

// expected reports whether b's car may come in now.
func (l *lot) expected(b *booking) bool { return b.State == Confirmed && l.now >= l.arrivalTime(b) }

func isParked(b *booking) bool { return b.State == Parked }

func (l *lot) admit(car car) GateDecision {
	inside := l.exactMatch(car, isParked)
	if b := l.exactMatch(car, l.expected); b != nil {
		if inside != nil {
			l.log(Action{Kind: "missed_exit", Target: inside.ID, Plate: inside.Plate})
			l.leave(inside, "")
		}
		return l.park(b)
	}
	if inside != nil {
		// A camera may read one car twice. A pass shown twice is two cars.
		return inside.decision(car.code == "", "already_inside")
	}
	// As a walk-in, a car with a booking so near would pay twice for the same time.
	near := func(b *booking) bool {
		return b.bay != nil && (car.code != "" || b.Start < l.now+minutes(l.config.WalkInMinutes))
	}
	if b := l.exactMatch(car, near); b != nil {
		if b.State == Held {
			return GateDecision{Reason: "unpaid", Due: b.Amount, Currency: b.Currency}
		}
		return GateDecision{Reason: "too_early"}
	}
	if b := l.lookAlike(car, l.expected); b != nil {
		return l.park(b)
	}
	if car.code != "" {
		return GateDecision{Reason: "unknown_code"}
	}
	return l.walkIn(car)
}

func (l *lot) park(b *booking) GateDecision {
	if b.bay.stateIn(l.needs(b, true), l.now, b) != SlotFree {
		to := l.bayOnArrival(b)
		if to == nil && l.now < b.Start {
			return GateDecision{Reason: "too_early"}
		}
		if to == nil {
			l.cancel(b, ReasonNoBay, b.refundable(), "")
			return GateDecision{Reason: "no_bay"}
		}
		l.move(b, to, "")
	}
	l.change(b, func() { b.State, b.EnteredAt, b.GuestAddress = Parked, l.now, "" })
	return b.decision(true, "booked")
}

// walkIn books a nominal window, which keeps the bay from being promised away.
// A car that outstays it is handled like any other overstay.
func (l *lot) walkIn(car car) GateDecision {
	if l.config.WalkInMinutes == 0 {
		return GateDecision{Reason: "no_booking"}
	}
	w := Window{l.now, l.now + minutes(l.config.WalkInMinutes)}
	bay := l.bestBay(Wish{}, w)
	if bay == nil {
		return GateDecision{Reason: "lot_full"}
	}
	b := l.create(Reservation{
		State: Parked, Reason: ReasonWalkIn, Slot: bay.ID, Window: w,
		Plate: strings.TrimSpace(car.plate), EnteredAt: l.now,
	})
	return b.decision(true, "walk_in")
}

// letOut never traps a car that the lot does not know.
func (l *lot) letOut(car car) GateDecision {
	b := l.parkedCar(car)
	if b == nil {
		l.log(Action{Kind: "unknown_car", Plate: car.plate, Detail: car.code})
		return GateDecision{Open: true, Reason: "unknown_car"}
	}
	if due := l.due(b); due > 0 {
		decision := b.decision(false, "payment_due")
		decision.Due = due
		return decision
	}
	decision := b.decision(true, "paid")
	l.leave(b, "")
	return decision
}

func (c MarkGone) decide(l *lot) (Result, error) {
	b, err := l.find(c.Reservation)
	if err != nil {
		return Result{}, err
	}
	if !slices.Contains([]State{Parked, Completed}, b.State) {
		return Result{}, b.wrongState("mark as gone")
	}
	if b.State == Parked {
		l.log(Action{Operator: c.Operator, Kind: "gone", Target: b.ID, Detail: decimal(l.due(b)) + " " + b.Currency + " unpaid"})
		l.leave(b, ReasonByOperator)
	}
	return b.result(), nil
}

func (l *lot) leave(b *booking, reason Reason) {
	l.change(b, func() {
		l.end(b, Completed, reason)
		if b.Driver == "" {
			b.End = max(l.now, b.Start+1)
		}
	})
}

func (b *booking) decision(open bool, reason string) GateDecision {
	return GateDecision{Open: open, Reason: reason, Slot: b.Slot, Label: b.bay.Label, Currency: b.Currency}
}
