package hub

import (
	"slices"
	"sync"

	"github.com/prometheus/client_golang/prometheus"

	"parklock/reservation"
)

// View is what a watcher wants to know of a lot.
type View uint8

// Slots gives a snapshot and then changes. Counts gives complete counts each time.
const (
	Slots View = iota
	Counts
	viewCount
)

// position is a moment in a feed's life.
type position struct {
	seq   int64
	era   int64 // rises when changes no longer connect to what came before
	stale bool
}

// picture is a whole view, encoded.
type picture struct {
	position
	frame []byte
}

// feed is one lot's state and its watchers. Its locks are taken in the order
// in which they are declared.
type feed struct {
	lot         string
	resnapshots prometheus.Counter

	// fanout makes a join one step with its snapshot, and orders it with the flushes.
	fanout   sync.Mutex
	watchers [viewCount][]*subscription

	// drawing lets one caller encode a picture while the others wait for it.
	drawing  sync.Mutex
	pictures [viewCount]picture

	// mu is the only lock that Publish takes. Nothing is encoded or sent under it.
	mu sync.Mutex
	position
	board     board // its plan is nil until the first full update
	revision  int64
	changedAt [viewCount]int64 // the seq at which each view last changed
	dirty     []int32          // the slots that changed since the last flush
	isDirty   []bool
	audience  int  // how many watch
	pending   bool // there is news to flush
	pumping   bool
}

func newFeed(lot string, resnapshots prometheus.Counter) *feed {
	return &feed{lot: lot, resnapshots: resnapshots, position: position{era: 1, stale: true}}
}

// replace takes a full update.
func (f *feed) replace(update reservation.Update) {
	next := newBoard(newPlan(update.Config))
	for _, change := range update.Changes {
		if slot, known := next.index[change.Slot]; known {
			next.set(slot, stateOf(change.State))
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if update.Seq < f.seq {
		return
	}
	f.position = position{seq: update.Seq, era: f.era + 1}
	f.board, f.revision = next, update.Revision
	f.dirty, f.isDirty = nil, make([]bool, len(next.states))
	f.wake()
}

// advance takes any other update, and returns false if it reveals a gap.
func (f *feed) advance(update reservation.Update) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.stale, !update.Stale && update.Seq <= f.seq:
		return true
	case update.Stale, update.Prev != f.seq:
		f.stale = true
		f.era++
		f.wake()
		return update.Stale
	}
	f.seq = update.Seq
	for _, change := range update.Changes {
		f.apply(change)
	}
	if f.changedAt[Slots] == f.seq {
		f.wake()
	}
	return true
}

func (f *feed) apply(change reservation.Change) {
	slot, known := f.board.index[change.Slot]
	to := stateOf(change.State)
	if !known || f.board.states[slot] == to {
		return
	}
	f.changedAt[Slots] = f.seq
	if f.board.set(slot, to) {
		f.changedAt[Counts] = f.seq
	}
	if f.audience > 0 && !f.isDirty[slot] {
		f.isDirty[slot] = true
		f.dirty = append(f.dirty, slot)
	}
}

// wake needs mu.
func (f *feed) wake() {
	if f.audience == 0 {
		return
	}
	f.pending = true
	if !f.pumping {
		f.pumping = true
		go f.pump()
	}
}

// picture returns the view as it is now, encoded at most once for each position.
func (f *feed) picture(view View) picture {
	f.drawing.Lock()
	defer f.drawing.Unlock()

	f.mu.Lock()
	at, b, revision := f.position, f.board, f.revision
	cached := f.pictures[view].position == at
	if !cached {
		b.free = slices.Clone(b.free)
		if view == Slots {
			b.states = slices.Clone(b.states)
		}
	}
	f.mu.Unlock()

	switch {
	case cached:
	case at.stale:
		f.pictures[view] = picture{at, staleFrame(f.lot)}
	case view == Slots:
		f.pictures[view] = picture{at, snapshotFrame(f.lot, at.seq, revision, b.plan, b.states)}
	default:
		f.pictures[view] = picture{at, countsFrame(f.lot, at.seq, b.plan, b.free)}
	}
	return f.pictures[view]
}

func (f *feed) summary() (Lot, bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.board.plan == nil {
		return Lot{}, false
	}
	return Lot{ID: f.lot, Config: f.board.config, Revision: f.revision, Free: f.board.free[wholeLot], Stale: f.stale}, true
}
