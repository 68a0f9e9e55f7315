package reservation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"parklock/reservation/internal/agenda"
	"parklock/reservation/internal/vacancy"
	"parklock/reservation/tariff"
)

// lot is the state machine. It does no I/O, reads no clock and draws no random
// numbers: time comes in through advance, and new names through its rules.
//
// A turn is: recall, advance, apply each command, finish. If the turn's batch
// is not committed, the lot must be thrown away.
type lot struct {
	Fence
	rules rules
	now   Time

	config   *Config
	revision int64
	pricer   *tariff.Pricer

	bays    []bay // in the order of config.Slots
	bayByID map[string]*bay
	vacancy *vacancy.Index

	live map[string]*booking
	// Derived from the live bookings, by index and unindex alone.
	byCode   map[string]*booking
	byPlate  map[string][]*booking // by the plate's shape
	unpaid   map[claimant]int
	waitlist []*booking // first come first
	agenda   agenda.Agenda[*booking]

	// displaced are the bookings that must move, and have had nowhere to go.
	displaced []*booking
	// vacated counts the bays that came free since the last hand-out.
	vacated int

	closures        []*closure
	nextClosureEdge Time

	turn turn
}

type rules struct {
	outbox bool
	// newName returns a unique name that sorts after earlier ones, and newCode
	// one that cannot be guessed.
	newName, newCode func() string
}

// maxClockLead is how far a lot's stored time may be ahead of this node's and
// still be kept. Beyond it, the clock that wrote it was simply wrong.
const maxClockLead = minute

func newLot(stored *Stored, rules rules, now Time) (*lot, error) {
	l := &lot{Fence: stored.Fence, rules: rules, revision: stored.Revision, now: stored.Clock, turn: newTurn()}
	l.setClock(now)
	bookings := make([]*booking, len(stored.Reservations))
	for i, r := range stored.Reservations {
		bookings[i] = newBooking(r)
	}
	if err := l.build(stored.Config, bookings, stored.Closures, stored.Readings); err != nil {
		return nil, err
	}
	l.clearTurn()
	return l, nil
}

// setClock keeps time from running backwards when nodes' clocks differ.
func (l *lot) setClock(now Time) {
	if now > l.now || l.now-now > maxClockLead {
		l.now = now
	}
}

// build derives all of the lot's memory from its stored facts. Bookings are in id order.
func (l *lot) build(config *Config, bookings []*booking, closures []Closure, readings []Reading) error {
	zone, err := time.LoadLocation(config.Timezone)
	if err != nil {
		return err
	}
	pricer, err := config.Tariff.In(zone)
	if err != nil {
		return err
	}
	l.config, l.pricer = config, pricer
	l.bays, l.bayByID = make([]bay, len(config.Slots)), make(map[string]*bay, len(config.Slots))
	for i := range l.bays {
		l.bays[i] = bay{Slot: &config.Slots[i], number: i}
		l.bayByID[config.Slots[i].ID] = &l.bays[i]
	}
	l.vacancy = vacancy.New(len(l.bays), func(i int) vacancy.Traits { return vacancy.Traits(l.bays[i].traits()) })

	l.closures, l.nextClosureEdge = nil, never
	for _, c := range closures {
		l.addClosure(c)
	}
	for _, reading := range readings {
		if bay := l.bayByID[reading.Slot]; bay != nil {
			bay.sensor = reading
		}
	}
	l.live, l.byCode = make(map[string]*booking, len(bookings)), make(map[string]*booking, len(bookings))
	l.byPlate, l.unpaid, l.waitlist = map[string][]*booking{}, map[claimant]int{}, nil
	for _, b := range bookings {
		if b.State != Waiting && l.bayByID[b.Slot] == nil {
			return fmt.Errorf("reservation %s is on slot %q, which the lot does not have", b.ID, b.Slot)
		}
		l.index(b)
	}
	// Alarms depend on a booking's neighbours, which are all in place only now.
	for _, b := range bookings {
		l.schedule(b)
	}
	for i := range l.bays {
		l.release(&l.bays[i])
	}
	return nil
}

// rebuild derives the lot's memory anew from the facts that it holds.
func (l *lot) rebuild(config *Config) error {
	bookings := slices.SortedFunc(maps.Values(l.live), func(a, b *booking) int { return cmp.Compare(a.ID, b.ID) })
	var readings []Reading
	for i := range l.bays {
		if sensor := l.bays[i].sensor; sensor.At != 0 {
			readings = append(readings, sensor)
		}
	}
	if err := l.build(config, bookings, l.listClosures(), readings); err != nil {
		return err
	}
	for _, reading := range readings {
		if l.bayByID[reading.Slot] == nil {
			l.turn.readings[reading.Slot] = true
		}
	}
	return nil
}

// price returns what the stay from start to end costs.
func (l *lot) price(start, end Time) int64 {
	amount, _ := l.pricer.Price(start.UTC(), end.UTC())
	return amount
}

// priceBeyond returns what staying until end adds to the part that is paid.
// Pricing both from the start keeps the free minutes and the daily cap honest.
func (l *lot) priceBeyond(b *booking, paidUntil, end Time) int64 {
	return max(0, l.price(b.Start, end)-l.price(b.Start, paidUntil))
}

// log adds a line to the lot's actions.
func (l *lot) log(action Action) {
	action.At = l.now
	l.turn.Actions = append(l.turn.Actions, action)
}
