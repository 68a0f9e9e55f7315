package reservation

import (
	"maps"
	"slices"
)

// turn collects what the commands of one batch have read and done.
type turn struct {
	Batch
	receipts map[ReceiptKey]Receipt
	ended    map[string]*booking
	bookings []*booking // changed
	bays     []*bay     // perhaps changed
	closures map[string]bool
	readings map[string]bool
	payments bool
}

func newTurn() turn {
	return turn{
		receipts: map[ReceiptKey]Receipt{}, ended: map[string]*booking{},
		closures: map[string]bool{}, readings: map[string]bool{},
	}
}

// step is a command, with the key of its receipt if it needs one.
type step struct {
	command Command
	key     ReceiptKey
}

// targeted is a command about one reservation, which may have ended.
type targeted interface{ target() string }

func (c Pay) target() string      { return c.Reservation }
func (c Cancel) target() string   { return c.Reservation }
func (c Extend) target() string   { return c.Reservation }
func (c Blocked) target() string  { return c.Reservation }
func (c Settle) target() string   { return parentOf(c.Payment) }
func (c Move) target() string     { return c.Reservation }
func (c GiveBack) target() string { return c.Reservation }
func (c MarkGone) target() string { return c.Reservation }

// lookup is the history that a turn needs, since memory holds only what is live.
type lookup struct {
	keys []ReceiptKey
	ids  []string
}

// prepare adds what the command needs to the lookup.
func (l *lot) prepare(command Command, needs *lookup) step {
	s := step{command: command}
	if c, ok := asKeyed(command); ok && c.identity().check() == nil {
		s.key = c.identity().receiptKey(l.Lot)
		needs.keys = append(needs.keys, s.key)
	}
	if c, ok := command.(targeted); ok {
		if id := c.target(); l.live[id] == nil && LotOf(id) == l.Lot && len(id) <= maxIDBytes {
			needs.ids = append(needs.ids, id)
		}
	}
	return s
}

// recall takes the answer to a lookup.
func (l *lot) recall(receipts []Receipt, reservations []Reservation) {
	for _, receipt := range receipts {
		l.turn.receipts[receipt.ReceiptKey] = receipt
	}
	for _, r := range reservations {
		if !r.State.Live() {
			l.turn.ended[r.ID] = newBooking(r)
		}
	}
}

// apply decides one command, and hands out any bay that it freed.
func (l *lot) apply(s step) (Result, error) {
	defer l.handOutVacated()
	if c, ok := asKeyed(s.command); ok {
		return l.decideOnce(c, s.key)
	}
	return s.command.decide(l)
}

// writes reports whether the turn has anything to commit. A slot that changed
// with the time alone counts, because watchers need a new sequence for it.
func (l *lot) writes() bool {
	t := &l.turn
	return t.Config != nil || len(t.bookings)+len(t.Receipts)+len(t.Actions)+len(t.closures)+len(t.readings) > 0 ||
		slices.ContainsFunc(t.bays, func(b *bay) bool { return b.state != b.published })
}

// finish ends the turn. It returns what to commit and then publish, or a nil
// batch if nothing has changed.
func (l *lot) finish() (*Batch, Update) {
	defer l.clearTurn()
	if !l.writes() {
		return nil, Update{}
	}
	batch := l.batch()
	l.Seq++
	update := Update{Lot: l.Lot, Epoch: l.Epoch, Seq: l.Seq, At: l.now, Revision: l.revision}
	if batch.Config != nil {
		update = l.fullUpdate()
	} else {
		update.Changes = l.changes()
	}
	update.Prev, update.Notices = batch.Seq, batch.Reservations
	update.Timeouts, update.Payments = len(batch.Timeouts) > 0, l.turn.payments
	return batch, update
}

func (l *lot) batch() *Batch {
	batch := l.turn.Batch
	batch.Fence, batch.Clock, batch.Revision = l.Fence, l.now, l.revision
	batch.Reservations = make([]Reservation, len(l.turn.bookings))
	for i, b := range l.turn.bookings {
		batch.Reservations[i] = b.Reservation
	}
	if l.rules.outbox {
		batch.Timeouts = l.timeouts()
	}
	for _, id := range slices.Sorted(maps.Keys(l.turn.closures)) {
		if c := l.closureNamed(id); c != nil {
			batch.Closures = append(batch.Closures, c.Closure)
		} else {
			batch.DroppedClosures = append(batch.DroppedClosures, id)
		}
	}
	for _, slot := range slices.Sorted(maps.Keys(l.turn.readings)) {
		if bay := l.bayByID[slot]; bay != nil && bay.sensor.At != 0 {
			batch.Readings = append(batch.Readings, bay.sensor)
		} else {
			batch.DroppedReadings = append(batch.DroppedReadings, slot)
		}
	}
	return &batch
}

func (l *lot) changes() []Change {
	var changes []Change
	for _, bay := range l.turn.bays {
		if bay.state != bay.published {
			changes = append(changes, Change{bay.ID, bay.state})
		}
	}
	return changes
}

func (l *lot) fullUpdate() Update {
	return Update{
		Lot: l.Lot, Epoch: l.Epoch, Seq: l.Seq, At: l.now, Config: l.config, Revision: l.revision,
		Changes: l.slots(func(b *bay) SlotState { return b.state }),
	}
}

func (l *lot) clearTurn() {
	for _, b := range l.turn.bookings {
		b.dirty, b.newDeadline = false, false
	}
	for _, bay := range l.turn.bays {
		bay.published, bay.touched = bay.state, false
	}
	l.turn = newTurn()
}
