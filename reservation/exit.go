package reservation

import "slices"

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
		l.log(Action{Operator: c.Operator, Kind: "gone", Target: b.ID, Detail: l.unpaidText(b)})
		l.leave(b, ReasonByOperator)
	}
	return b.result(), nil
}

func (l *lot) unpaidText(b *booking) string { return decimal(l.due(b)) + " " + b.Currency + " unpaid" }

func (l *lot) leave(b *booking, reason Reason) {
	l.change(b, func() {
		l.end(b, Completed, reason)
		if b.Driver == "" {
			b.End = max(l.now, b.Start+1)
		}
	})
}
