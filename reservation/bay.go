package reservation

import (
	"cmp"
	"slices"

	"parklock/reservation/internal/vacancy"
)

// bay keeps a slot's three facts apart: who has the right to it and when,
// whether a car is in it, and whether it is closed.
type bay struct {
	*Slot
	number int

	bookings []*booking // by Start; they never overlap
	car      *booking
	sensor   Reading
	closures []*closure

	state     SlotState // derived from the above by refresh
	published SlotState
	touched   bool
}

// lingerTime is how long a car with no right to its bay is assumed to stay.
const lingerTime = hour

func (b *bay) traits() Wish { return Wish{Features: b.Features, Zone: b.Zone, Level: b.Level} }

// bookingsFrom returns the bookings that end after t.
func (b *bay) bookingsFrom(t Time) []*booking {
	i, _ := slices.BinarySearchFunc(b.bookings, t+1, func(other *booking, t Time) int { return cmp.Compare(other.End, t) })
	return b.bookings[i:]
}

// bookingIn returns the first booking, other than self, that overlaps the window.
func (b *bay) bookingIn(w Window, self *booking) *booking {
	for _, other := range b.bookingsFrom(w.Start) {
		if other.Start >= w.End {
			break
		}
		if other != self {
			return other
		}
	}
	return nil
}

func (b *bay) closedIn(w Window) bool {
	return slices.ContainsFunc(b.closures, func(c *closure) bool { return c.overlaps(w) })
}

// unpromised reports whether no one else has the bay during the window.
func (b *bay) unpromised(w Window, self *booking) bool {
	return !b.closedIn(w) && b.bookingIn(w, self) == nil
}

// carStaysUntil returns when the car that is in the bay, if any, should be gone.
func (b *bay) carStaysUntil(now Time) Time {
	switch {
	case b.car != nil && now < b.car.End:
		return b.car.End
	case b.car != nil || b.sensor.Occupied:
		return now + lingerTime
	}
	return 0
}

// stateIn is SlotFree if the bay can be given to self for the window, and
// otherwise says what is in the way. Self may be nil.
func (b *bay) stateIn(w Window, now Time, self *booking) SlotState {
	if w.Start < b.carStaysUntil(now) {
		return SlotOccupied
	}
	if b.closedIn(w) {
		return SlotClosed
	}
	switch other := b.bookingIn(w, self); {
	case other == nil:
		return SlotFree
	case other.State == Held:
		return SlotHeld
	}
	return SlotReserved
}

func (l *lot) isFree(bay *bay, w Window) bool { return bay.stateIn(w, l.now, nil) == SlotFree }

// refresh derives what the bay shows, after any of its facts, or the time, has changed.
func (l *lot) refresh(bay *bay) {
	was := bay.state
	bay.state = bay.stateIn(Window{l.now, l.now + 1}, l.now, nil)
	l.vacancy.SetTakenNow(bay.number, bay.state != SlotFree)
	if bay.state == SlotFree && was != SlotFree {
		l.vacated++
	}
	if !bay.touched {
		bay.touched = true
		l.turn.bays = append(l.turn.bays, bay)
	}
}

// release is refresh for a bay that has got time back. Even if it showed free
// before, it may only now be free for as long as a waiter needs.
func (l *lot) release(bay *bay) {
	if l.refresh(bay); bay.state == SlotFree {
		l.vacated++
	}
}

// bestBay returns the free bay that fits the wish best, or nil.
func (l *lot) bestBay(wish Wish, w Window) *bay {
	number, ok := l.vacancy.Find(vacancy.Traits(wish), int64(w.Start), int64(w.End), w.contains(l.now),
		func(number int) bool { return l.isFree(&l.bays[number], w) })
	if !ok {
		return nil
	}
	return &l.bays[number]
}

// equalBay returns a free bay with all of like's features, as near to it as can be, or nil.
func (l *lot) equalBay(like *bay, w Window) *bay {
	for _, wish := range []Wish{like.traits(), {Features: like.Features, Level: like.Level}, {Features: like.Features}} {
		if found := l.bestBay(wish, w); found != nil {
			return found
		}
	}
	return nil
}

func (l *lot) bayNamed(id string) (*bay, error) {
	if bay := l.bayByID[id]; bay != nil {
		return bay, nil
	}
	return nil, Errorf(NotFound, "no slot %.64q in lot %s", id, l.Lot)
}
