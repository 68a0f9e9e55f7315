package hub

import (
	"sync"
	"time"
)

// A flush costs a write for each watcher, so a larger audience waits longer between them.
const (
	minWindow        = 25 * time.Millisecond
	maxWindow        = 100 * time.Millisecond
	windowPerWatcher = 25 * time.Microsecond
)

// subscription is one connection's interest in one view of a feed.
type subscription struct {
	conn *Conn
	feed *feed
	view View

	// Guarded by feed.fanout.
	sent  position
	index int // in feed.watchers, or -1

	// Guarded by conn.mu.
	queued       int // frames in the connection's queue
	backlogBytes int // of those that are changes
}

// join sends the whole view, and every change after it.
func (f *feed) join(s *subscription) {
	f.fanout.Lock()
	defer f.fanout.Unlock()
	if s.index < 0 {
		s.index = len(f.watchers[s.view])
		f.watchers[s.view] = append(f.watchers[s.view], s)
		f.countAudience()
	}
	s.show(f.picture(s.view))
}

func (f *feed) leave(s *subscription) {
	f.fanout.Lock()
	defer f.fanout.Unlock()
	watchers := f.watchers[s.view]
	last := len(watchers) - 1
	watchers[s.index] = watchers[last]
	watchers[s.index].index = s.index
	watchers[last] = nil
	f.watchers[s.view] = watchers[:last]
	f.countAudience()
}

func (f *feed) countAudience() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.audience = len(f.watchers[Slots]) + len(f.watchers[Counts])
}

func (s *subscription) show(p picture) {
	s.sent = p.position
	s.conn.supersede(s, p.frame)
}

// pump sends the first change at once and merges those that follow, until a
// window passes without one.
func (f *feed) pump() {
	for pumping := true; pumping; {
		audience := f.flush()
		time.Sleep(min(minWindow+time.Duration(audience)*windowPerWatcher, maxWindow))
		f.mu.Lock()
		f.pumping = f.pending
		pumping = f.pumping
		f.mu.Unlock()
	}
}

// news is what happened between two flushes.
type news struct {
	position
	changedAt [viewCount]int64
	plan      *plan
	slots     []int32
	states    []state
}

func (f *feed) takeNews() news {
	f.mu.Lock()
	defer f.mu.Unlock()
	n := news{position: f.position, changedAt: f.changedAt, plan: f.board.plan, slots: f.dirty, states: make([]state, len(f.dirty))}
	for i, slot := range f.dirty {
		n.states[i], f.isDirty[slot] = f.board.states[slot], false
	}
	f.dirty, f.pending = nil, false
	return n
}

// flush brings every watcher up to date, and returns how many there are.
func (f *feed) flush() int {
	f.fanout.Lock()
	defer f.fanout.Unlock()
	n := f.takeNews()
	changesAfter := f.changesEncoder(n)
	for view, watchers := range f.watchers {
		whole := sync.OnceValue(func() picture { return f.picture(View(view)) })
		for _, s := range watchers {
			switch {
			case s.sent.era < n.era:
				s.show(whole())
			case s.sent.era > n.era || s.sent.stale || s.sent.seq >= n.changedAt[view]:
				// It has seen all of this.
			case s.view == Counts:
				s.show(whole())
			case s.conn.offer(s, changesAfter(s.sent.seq)):
				s.sent.seq = n.seq
			default:
				f.resnapshots.Inc()
				s.show(whole())
			}
		}
	}
	return len(f.watchers[Slots]) + len(f.watchers[Counts])
}

// changesEncoder makes one frame for each prev. Watchers share theirs, except
// those who joined since the last flush.
func (f *feed) changesEncoder(n news) func(prev int64) []byte {
	var entries []byte
	frames := map[int64][]byte{}
	return func(prev int64) []byte {
		if frame, made := frames[prev]; made {
			return frame
		}
		if entries == nil {
			for i, slot := range n.slots {
				entries = appendEntry(entries, i, n.plan.keys[slot], n.states[i])
			}
		}
		frames[prev] = changesFrame(f.lot, prev, n.seq, entries)
		return frames[prev]
	}
}
