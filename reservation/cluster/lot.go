package cluster

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"parklock/reservation"
)

// lot is what this node knows about one lot, wherever that runs.
type lot struct {
	id string
	// move is held while this node opens, releases or hands over the lot.
	move sync.Mutex

	// mu is taken on the actor's goroutine, so it is never held across I/O.
	mu    sync.Mutex
	owner string // as of epoch
	epoch int64
	feed  feed
	// stock is set from the local actor's first update until it has stopped.
	stock *stock
	// catchingUp and recovering each allow one such task at a time.
	catchingUp, recovering bool
	movedAt                time.Time

	// The rest belongs to the control loop.
	beacon      reservation.Entry // the lot's row at an earlier pass
	beaconAt    time.Time
	known       reservation.Fence // the furthest that the lot was known to be at the last pass
	committedAt time.Time         // when the row was last seen to change
	orphanedAt  time.Time
}

// learn takes word of a claim, unless it knows of a later one. It needs l.mu.
func (l *lot) learn(owner string, epoch int64) {
	if epoch > l.epoch {
		l.owner, l.epoch = owner, epoch
	}
}

func (l *lot) currentOwner() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.owner
}

// endMove releases l.move.
func (l *lot) endMove() {
	l.mu.Lock()
	l.movedAt = time.Now()
	l.mu.Unlock()
	l.move.Unlock()
}

// findLot returns nil for a lot that this node has not heard of.
func (n *Node) findLot(id string) *lot {
	n.mu.RLock()
	defer n.mu.RUnlock()
	return n.lots[id]
}

// lot is for an id that is known to exist.
func (n *Node) lot(id string) *lot {
	if l := n.findLot(id); l != nil {
		return l
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.addLot(id, mark{})
}

// addLot needs n.mu. Drivers here are owed the lot's notices from noticed on.
func (n *Node) addLot(id string, noticed mark) *lot {
	if n.lots[id] == nil {
		n.lots[id] = &lot{id: id, feed: feed{lot: id, publish: n.options.Lots.Publish, noticed: noticed}}
	}
	return n.lots[id]
}

func (n *Node) allLots() []*lot {
	n.mu.RLock()
	defer n.mu.RUnlock()
	return slices.Collect(maps.Values(n.lots))
}

// readDirectory learns of new lots and new owners from SQL.
func (n *Node) readDirectory(ctx context.Context) ([]reservation.Entry, error) {
	ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	entries, err := n.options.Store.Directory(ctx)
	if err != nil {
		return nil, err
	}
	n.mu.Lock()
	if !n.listed {
		// What happened before this node started is news to none of its drivers.
		for _, entry := range entries {
			n.addLot(entry.Lot, mark{entry.Seq, entry.Clock})
		}
		n.listed = true
	}
	n.mu.Unlock()
	for _, entry := range entries {
		l := n.lot(entry.Lot)
		l.mu.Lock()
		l.learn(entry.Owner, entry.Epoch)
		l.mu.Unlock()
	}
	return entries, nil
}
