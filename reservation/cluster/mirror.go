package cluster

import (
	"context"
	"errors"
	"fmt"

	"parklock/reservation"
)

// recoveryMarginMS allows for a reservation that ended just before the commit that says so.
const recoveryMarginMS = 5000

// mirror passes another node's news on to this node's watchers and drivers.
func (n *Node) mirror(sender string, m news) {
	l := n.lot(m.Lot)
	l.mu.Lock()
	l.learn(sender, m.Epoch)
	wasBehind := l.feed.behind()
	if m.NoticesLeftOut {
		l.feed.noticesFrom(m.Seq, mark{m.Seq, m.At})
	} else {
		l.feed.noticesFrom(m.Prev, mark{m.Seq, m.At})
	}
	update := reservation.Update{
		Lot: m.Lot, Epoch: m.Epoch, Prev: m.Prev, Seq: m.Seq, At: m.At, Changes: m.Changes, Notices: m.Notices,
	}
	if m.Full {
		l.feed.due = max(l.feed.due, m.Seq)
		l.feed.publishAside(update)
	} else {
		l.feed.apply(update)
	}
	l.mu.Unlock()
	// A catch-up that has failed is tried again at each pass, not at each delta.
	if m.Full || !wasBehind {
		n.catchUp(l)
	}
}

// catchUp starts to fetch the lot's whole state if its feed is behind.
func (n *Node) catchUp(l *lot) {
	l.mu.Lock()
	start := l.feed.behind() && !l.catchingUp
	l.catchingUp = l.catchingUp || start
	l.mu.Unlock()
	if !start {
		return
	}
	n.spawn(func(ctx context.Context) {
		n.fetching <- struct{}{}
		update, err := n.fetch(ctx, l)
		<-n.fetching

		l.mu.Lock()
		l.catchingUp = false
		if err == nil {
			l.feed.apply(update)
			l.feed.doubted = false
		} else if l.feed.behind() && ctx.Err() == nil {
			n.log.Debug("lot is stale", "lot", l.id, "error", err)
			l.feed.goStale()
		}
		again := err == nil && l.feed.current && l.feed.behind()
		l.mu.Unlock()
		if again {
			n.catchUp(l)
		}
	})
}

// fetch makes a full update that is no older than the feed expects.
func (n *Node) fetch(ctx context.Context, l *lot) (reservation.Update, error) {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	l.mu.Lock()
	owner, oldest := l.owner, max(l.feed.seq, l.feed.due)
	config, revision := l.feed.config, l.feed.revision
	l.mu.Unlock()

	snapshot := n.findSnapshot(ctx, l, owner, oldest)
	if snapshot == nil || snapshot.Seq < oldest {
		return reservation.Update{}, errors.New("neither Redis nor the owner has its present state")
	}
	if config == nil || revision != snapshot.Revision {
		var err error
		if config, revision, err = n.options.Records.Config(ctx, l.id); err != nil {
			return reservation.Update{}, err
		}
	}
	if revision != snapshot.Revision {
		return reservation.Update{}, errors.New("its description has changed again")
	}
	changes, err := inOrder(config, snapshot.Slots)
	n.metrics.catchUps.Inc()
	return reservation.Update{
		Lot: l.id, Epoch: snapshot.Epoch, Prev: snapshot.Seq, Seq: snapshot.Seq,
		Config: config, Revision: revision, Changes: changes,
	}, err
}

// findSnapshot prefers the hash, to spare the owner. It trusts the hash only
// while the owner shows signs of life: what a dead one left may be the future
// of a database that has since been restored.
func (n *Node) findSnapshot(ctx context.Context, l *lot, owner string, oldest int64) *reservation.Snapshot {
	if owner == n.name {
		return l.localSnapshot()
	}
	p := n.peer(owner)
	if n.redisUp.Load() && p.heard.within(leaseTime) {
		snapshot, err := n.readHash(ctx, l.id, owner)
		if err == nil && snapshot.Seq >= oldest && len(snapshot.Slots) > 0 {
			return snapshot
		}
	}
	if p.state() == silent {
		return nil
	}
	result, _ := p.call(ctx, request{Kind: askSnapshot, Lot: l.id}) // no snapshot says it all
	return result.Snapshot
}

func inOrder(config *reservation.Config, slots []reservation.Change) ([]reservation.Change, error) {
	states := make(slotStates, len(slots))
	for _, slot := range slots {
		states[slot.Slot] = slot.State
	}
	ordered := make([]reservation.Change, len(config.Slots))
	for i, slot := range config.Slots {
		state, ok := states[slot.ID]
		if !ok {
			return nil, fmt.Errorf("slot %q has no state", slot.ID)
		}
		ordered[i] = reservation.Change{Slot: slot.ID, State: state}
	}
	return ordered, nil
}

// recoverNotices starts to read from SQL the notices that the lot's feed has missed.
func (n *Node) recoverNotices(l *lot) {
	l.mu.Lock()
	missed := l.feed.missed
	if missed == nil || l.recovering {
		l.mu.Unlock()
		return
	}
	l.feed.missed, l.recovering = nil, true
	l.mu.Unlock()

	n.spawn(func(ctx context.Context) {
		n.fetching <- struct{}{}
		ctx, cancel := context.WithTimeout(ctx, loadTimeout)
		notices, err := n.options.Store.ChangedSince(ctx, l.id, missed.seq, max(1, missed.at-recoveryMarginMS))
		cancel()
		<-n.fetching

		l.mu.Lock()
		defer l.mu.Unlock()
		l.recovering = false
		if err != nil {
			l.feed.miss(*missed)
			return
		}
		l.feed.publishAside(reservation.Update{Notices: notices})
	})
}
