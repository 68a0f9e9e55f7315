package cluster

import (
	"context"
	"time"

	"parklock/reservation"
)

const (
	// startTick paces the passes until the node is ready.
	startTick = 50 * time.Millisecond
	// readyTimeout keeps one unreachable lot from holding back all the others.
	readyTimeout = 10 * time.Second
)

// control runs the passes until ctx ends.
func (n *Node) control(ctx context.Context) {
	for {
		_, err := n.readDirectory(ctx)
		if err == nil {
			break
		}
		n.log.Warn("cannot list the lots", "error", err)
		if !pause(ctx, leaseTime) {
			return
		}
	}
	n.sqlUp.Store(true)
	n.spawn(n.keepListening)
	n.announce(ctx)
	n.spawn(n.keepAnnouncing)

	started := time.Now()
	for ctx.Err() == nil {
		next := time.After(tick)
		n.pass(ctx)
		if !n.isReady() {
			next = time.After(startTick)
			if n.allServed() || time.Since(started) > readyTimeout {
				close(n.ready)
			}
		}
		select {
		case <-next:
		case <-n.passNow:
		case <-ctx.Done():
		}
	}
}

// pass compares what this node believes with the directory, and acts on the difference.
func (n *Node) pass(ctx context.Context) {
	began := time.Now()
	rows, err := n.readDirectory(ctx)
	if ctx.Err() != nil {
		return
	}
	n.report(&n.sqlUp, "sql", err)
	n.budget.SetNodes(n.answering())
	if err != nil {
		// The leases lapse, so that nodes that still have SQL can take over.
		n.lastOutage.mark()
		n.passWithoutSQL()
		return
	}
	for _, row := range rows {
		n.followBeacon(n.lot(row.Lot), row, began)
	}
	n.place(ctx, rows, began)
}

// followBeacon checks the lot's feed against its row, which was read after began.
func (n *Node) followBeacon(l *lot, row reservation.Entry, began time.Time) {
	l.mu.Lock()
	rewound := row.Epoch < l.known.Epoch || row.Seq < l.known.Seq
	switch {
	case rewound:
		n.log.Error("the database has gone back in time; restart this node", "lot", l.id, "from", l.known.Seq, "to", row.Seq)
		l.owner, l.epoch = row.Owner, row.Epoch
		l.feed.rewind(mark{row.Seq, row.Clock})
	case row.Owner != n.name && !n.subscribed.Load():
		l.feed.expect(mark{row.Seq, row.Clock})
	case began.Sub(l.beaconAt) >= tick/2:
		// News of the last pass's row has had time to arrive; that of this one may be on its way.
		l.feed.expect(mark{l.beacon.Seq, l.beacon.Clock})
	}
	if !l.beaconAt.IsZero() && row.Seq != l.beacon.Seq {
		l.committedAt = began
	}
	if rewound || began.Sub(l.beaconAt) >= tick/2 {
		l.beacon, l.beaconAt = row, time.Now()
	}
	l.known = reservation.Fence{Epoch: l.epoch, Seq: l.feed.seq}
	if l.stock != nil && row.Owner == n.name {
		n.checkStock(l, row, began)
	}
	deposed := l.stock != nil && (rewound || l.deposed(n.name))
	l.mu.Unlock()

	if deposed {
		n.release(l)
	}
	if row.Owner != "" {
		n.catchUp(l)
	}
	n.recoverNotices(l)
}

// passWithoutSQL has no beacon, so it trusts a feed only while Redis carries its owner's news.
func (n *Node) passWithoutSQL() {
	for _, l := range n.allLots() {
		owner := l.currentOwner()
		blind := !n.subscribed.Load() || owner != n.name && !n.peer(owner).heard.within(leaseTime)
		l.mu.Lock()
		if blind {
			l.feed.goStale()
		}
		deposed := l.stock != nil && l.deposed(n.name)
		l.mu.Unlock()
		if deposed {
			n.release(l)
		}
		if !blind && owner != n.name {
			n.catchUp(l)
		}
	}
}

// deposed reports whether another node has claimed the lot since its actor here
// did. An idle actor would not find out by itself. It needs l.mu and l.stock.
func (l *lot) deposed(self string) bool { return l.owner != self && l.epoch > l.stock.epoch }

// allServed reports whether every lot has published, and runs here or on a node that answers.
func (n *Node) allServed() bool {
	for _, l := range n.allLots() {
		l.mu.Lock()
		owner, current := l.owner, l.feed.current
		l.mu.Unlock()
		if !current {
			return false
		}
		if owner != n.name {
			if state := n.peer(owner).state(); state == unprobed || state == silent {
				return false
			}
		}
	}
	return true
}

// answering counts the nodes that may be admitting holds, this one included.
func (n *Node) answering() int {
	count := 1
	for _, p := range n.allPeers() {
		if state := p.state(); state == willing || state == unwilling {
			count++
		}
	}
	return count
}
