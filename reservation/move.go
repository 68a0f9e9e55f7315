package reservation

import (
	"cmp"
	"strings"
)

const (
	// A bay that is reported as blocked closes, so the reports are capped: for
	// each stay, and for the lot, since stays can be booked and cancelled for nothing.
	maxBlockedMoves   = 3
	maxBlockedPercent = 5
	blockedFor        = hour
	blockedPrefix     = "blocked-"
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
	if l.mayCloseBlockedBay() {
		id := blockedPrefix + l.rules.newName()
		l.close(Closure{ID: id, Slots: []string{from.ID}, Window: Window{l.now, l.now + blockedFor}, Note: "Reported as blocked"})
	}
	return b.result(), nil
}

func (l *lot) mayCloseBlockedBay() bool {
	room := min(max(maxBlockedMoves, len(l.bays)*maxBlockedPercent/100), maxClosures/4)
	for _, c := range l.closures {
		if strings.HasPrefix(c.ID, blockedPrefix) {
			room--
		}
	}
	return room > 0 && len(l.closures) < maxClosures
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
