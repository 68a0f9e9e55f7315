package cluster

import (
	"maps"
	"slices"

	"parklock/reservation"
)

// maxUnsentNotices bounds a lot's backlog. Past it, other nodes read the notices from SQL.
const maxUnsentNotices = 4096

type slotStates map[string]reservation.SlotState

// stock is the committed state of a lot that runs here, and the part of it that
// Redis has yet to hear. Its size depends on the lot, not on the backlog.
type stock struct {
	picture
	// stale is set while the actor does not know what is stored.
	stale bool

	unsent  news
	changed slotStates // since the last write
	queued  bool

	// ahead is a later position that Redis claims to have. If SQL turns out not
	// to have reached it, its sequence becomes overrule.
	ahead    *sighting
	overrule int64
}

// picture is the state of every slot: a full update, and what has changed since.
type picture struct {
	epoch, seq, revision int64
	base                 []reservation.Change // shared; never changed
	since                slotStates
}

// clone is cheap enough for the lot's lock; snapshot is not.
func (p picture) clone() picture {
	p.since = maps.Clone(p.since)
	return p
}

func (p picture) snapshot() *reservation.Snapshot {
	slots := slices.Clone(p.base)
	for i, slot := range slots {
		if state, ok := p.since[slot.Slot]; ok {
			slots[i].State = state
		}
	}
	return &reservation.Snapshot{Epoch: p.epoch, Seq: p.seq, Revision: p.revision, Slots: slots}
}

// record merges one commit, which began at prev, into the stock and its backlog.
func (s *stock) record(u reservation.Update, prev int64, withNotices bool) {
	if prev != s.seq {
		s.unsent = news{Prev: prev}
	}
	s.epoch, s.seq, s.unsent.At = u.Epoch, u.Seq, u.At
	if u.Config != nil {
		s.revision, s.base, s.since, s.changed = u.Revision, u.Changes, slotStates{}, slotStates{}
		s.stale, s.unsent.Full = false, true
	} else {
		for _, change := range u.Changes {
			s.since[change.Slot], s.changed[change.Slot] = change.State, change.State
		}
	}
	if len(u.Notices) == 0 {
		return
	}
	if !withNotices || s.unsent.NoticesLeftOut || len(s.unsent.Notices)+len(u.Notices) > maxUnsentNotices {
		s.unsent.Notices, s.unsent.NoticesLeftOut = nil, true
		return
	}
	s.unsent.Notices = append(s.unsent.Notices, u.Notices...)
}

// takeNews empties the backlog. If the news never reaches Redis, the next
// write finds the gap, and the one after that is full.
func (s *stock) takeNews(lot string) news {
	taken := s.unsent
	taken.Lot, taken.Epoch, taken.Seq = lot, s.epoch, s.seq
	if !taken.Full {
		for slot, state := range s.changed {
			taken.Changes = append(taken.Changes, reservation.Change{Slot: slot, State: state})
		}
	}
	clear(s.changed)
	s.unsent, s.queued = news{Prev: s.seq, At: taken.At}, false
	return taken
}

// committed receives the updates of the local actors, on their goroutines.
func (n *Node) committed(u reservation.Update) {
	l := n.lot(u.Lot)
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case u.Stale:
		if l.stock != nil {
			l.stock.stale = true
		}
		if l.owner == n.name {
			l.feed.goStale()
		}
		return
	case u.Seq == 0:
		l.feed.publishAside(u)
		return
	}

	// Each update is one commit or one claim, even if it is a full one.
	prev := u.Seq - 1
	l.learn(n.name, u.Epoch)
	l.feed.noticesFrom(prev, mark{u.Seq, u.At})
	l.feed.apply(u)
	if l.stock == nil {
		l.stock = &stock{}
	}
	l.stock.record(u, prev, n.lastCompany.within(leaseTime))
	n.unwritten.add(l, l.stock)
}

// localSnapshot returns the committed state of a lot that runs here, or nil.
func (l *lot) localSnapshot() *reservation.Snapshot {
	l.mu.Lock()
	if l.stock == nil || l.stock.stale {
		l.mu.Unlock()
		return nil
	}
	p := l.stock.clone()
	l.mu.Unlock()
	return p.snapshot()
}
