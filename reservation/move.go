package reservation

import (
	"cmp"
	"slices"
)

const (
	// moveNotice is how long before a driver may arrive the lot makes sure of the bay.
	moveNotice = 15 * minute
	// A bay that is reported as blocked closes, so the reports are capped.
	maxBlockedMoves = 3
	blockedFor      = hour
)

func (c Move) decide(l *lot) (Result, error) {
	b, err := l.find(c.Reservation)
	if err != nil {
		return Result{}, err
	}
	if b.bay == nil {
		return Result{}, b.wrongState("move")
	}
	if c.Slot == b.Slot {
		return b.result(), nil
	}
	w := l.needs(b, b.State == Parked)
	to, refusal := l.equalBay(b.bay, w), errLotFull
	if c.Slot != "" {
		if to, err = l.bayNamed(c.Slot); err != nil {
			return Result{}, err
		}
		// The sensor may be seeing this very car, parked in the wrong bay.
		ownCar := b.State == Parked && to.car == nil && to.unpromised(w, b)
		if !ownCar && !l.isFree(to, w) {
			to, refusal = nil, errSlotTaken
		}
	}
	if to == nil {
		return Result{}, refusal
	}
	l.move(b, to, c.Operator)
	return b.result(), nil
}

func (c Blocked) decide(l *lot) (Result, error) {
	b, err := l.findOwn(c.Driver, c.Reservation)
	switch {
	case err != nil:
		return Result{}, err
	case b.State != Parked && !l.expected(b):
		return Result{}, Errorf(WrongState, "a bay can be reported only on arrival, for a paid stay")
	case b.BlockedMoves >= maxBlockedMoves:
		return Result{}, Errorf(WrongState, "this stay has been moved %d times; ask the operator", maxBlockedMoves)
	}
	from, to := b.bay, l.bayOnArrival(b)
	if to == nil {
		return Result{}, errLotFull
	}
	l.log(Action{Kind: "blocked", Target: b.ID, Detail: from.ID})
	l.change(b, func() { b.BlockedMoves++ })
	l.move(b, to, "")
	if len(l.closures) < maxClosures {
		id := "blocked-" + l.rules.newName()
		l.close(Closure{ID: id, Slots: []string{from.ID}, Window: Window{l.now, l.now + blockedFor}, Note: "Reported as blocked"})
	}
	return b.result(), nil
}

// needs returns the time for which b needs a bay, which includes now if its car is here.
func (l *lot) needs(b *booking, here bool) Window {
	if here {
		return Window{min(b.Start, l.now), max(b.End, l.now+1)}
	}
	return b.Window
}

// bayOnArrival finds another bay for a car that is here. Any bay beats none.
func (l *lot) bayOnArrival(b *booking) *bay {
	w := l.needs(b, true)
	return cmp.Or(l.equalBay(b.bay, w), l.bestBay(Wish{}, w))
}

func (l *lot) move(b *booking, to *bay, operator string) {
	l.log(Action{Operator: operator, Kind: "move", Target: b.ID, Detail: b.Slot + " → " + to.ID})
	l.change(b, func() { b.Slot, b.Reason = to.ID, ReasonMoved })
}

// moveAside moves b to an equal bay, if there is one. A driver who is due soon
// gets one that is empty already, in preference to one whose car should leave in time.
func (l *lot) moveAside(b *booking) bool {
	soon := l.now >= l.guardTime(b)
	to := cmp.Or(l.equalBay(b.bay, l.needs(b, soon)), l.equalBay(b.bay, b.Window))
	if to != nil {
		l.move(b, to, "")
	}
	return to != nil
}

func (l *lot) arrivalTime(b *booking) Time { return b.Start - minutes(l.config.EarlyArrivalMinutes) }

func (l *lot) guardTime(b *booking) Time { return l.arrivalTime(b) - moveNotice }

// mustMove reports whether b's driver is due soon and would find the bay unusable.
func (l *lot) mustMove(b *booking) bool {
	if b.bay == nil || b.State == Parked || l.now < l.guardTime(b) || l.now >= b.End {
		return false
	}
	if b.bay.closedIn(b.Window) {
		return true
	}
	if car := b.bay.car; car != nil {
		return l.now >= car.End
	}
	// Where there are no gates, the car that a sensor sees may be this
	// driver's, or that of the driver before.
	return b.bay.sensor.Occupied && b.bay.sensor.Since < l.arrivalTime(b) &&
		b.bay.bookingIn(Window{l.now, l.now + 1}, b) == nil
}

// protect moves the bay's next bookings away from whatever is in their way.
// Those with nowhere to go get the next bay that comes free.
func (l *lot) protect(bay *bay) {
	coming := bay.bookingsFrom(l.now)
	if later := slices.IndexFunc(coming, func(b *booking) bool { return l.now < l.guardTime(b) }); later >= 0 {
		coming = coming[:later]
	}
	for _, b := range slices.Clone(coming) {
		if l.mustMove(b) && !l.moveAside(b) && !b.displaced {
			b.displaced = true
			l.displaced = append(l.displaced, b)
		}
	}
}
