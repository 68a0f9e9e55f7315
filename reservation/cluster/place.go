package cluster

import (
	"context"
	"slices"
	"time"

	"parklock/reservation"
)

const (
	// settleTime is how long a node must be willing before it is given lots that run well elsewhere.
	settleTime = 2 * time.Second
	// movesPerPass keeps rebalancing gentle: a move stalls its lot for one load.
	movesPerPass = 2
	// favouriteTime is how long an orphaned lot is left to its favourite node.
	favouriteTime = leaseTime + 2*tick
)

// bid is a lease for a lot that this node means to open.
type bid struct {
	lease
	from string
}

// place renews the leases of the lots that run here, takes the lots that need
// an owner, and hands over those that belong elsewhere.
func (n *Node) place(ctx context.Context, rows []reservation.Entry, began time.Time) {
	owned, candidates := n.local.Owned(), n.candidates()
	var (
		leases []*lease
		bids   []*bid
		moves  int
	)
	for _, row := range rows {
		l, best := n.lot(row.Lot), favourite(row.Lot, candidates)
		if _, runs := slices.BinarySearch(owned, row.Lot); runs {
			l.orphanedAt = time.Time{}
			leases = append(leases, &lease{lot: l.id})
			if row.Owner == n.name && n.shouldGive(best, moves) && n.startHandOver(l, best) {
				moves++
			}
		} else if n.dropStock(l, began) && n.shouldTake(l, row.Owner, best) {
			b := &bid{lease{lot: l.id}, row.Owner}
			if n.succeeds(row.Owner) {
				b.yielding = row.Owner
			}
			leases, bids = append(leases, &b.lease), append(bids, b)
		}
	}

	n.takeLeases(ctx, leases...)
	for _, b := range bids {
		l := n.lot(b.lot)
		granted, answered := b.outcome()
		// Without Redis, the sign that an owner lives on out of this node's reach is that it still commits.
		unopposed := !answered && (b.from == n.name || n.succeeds(b.from) || time.Since(l.committedAt) > leaseTime)
		if (granted || unopposed) && l.move.TryLock() {
			n.spawn(func(ctx context.Context) {
				defer l.endMove()
				if err := n.open(ctx, l, b.from); err != nil {
					n.log.Debug("lot not opened yet", "lot", l.id, "error", err)
				}
			})
		}
	}
}

// dropStock forgets what the lot's stopped actor left. It returns false if the
// lot has been on the move since began, so that what the pass knows is out of date.
func (n *Node) dropStock(l *lot, began time.Time) bool {
	if !l.move.TryLock() {
		return false
	}
	defer l.move.Unlock()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.movedAt.After(began) {
		return false
	}
	l.stock = nil
	return true
}

func (n *Node) shouldTake(l *lot, owner, best string) bool {
	if n.draining.Load() {
		return owner == n.name && best == "" // a handover failed, and nobody else is left
	}
	if owner == n.name || n.succeeds(owner) {
		return true
	}
	if owner != "" {
		p := n.peer(owner)
		p.mentioned.mark()
		// An owner that answers keeps its lots whatever became of its leases, so a
		// flush moves nothing. After an outage of SQL it gets time to notice the end.
		if state := p.state(); state == unprobed || state == willing || n.lastOutage.within(leaseTime+sqlTimeout) {
			l.orphanedAt = time.Time{}
			return false
		}
	}
	if l.orphanedAt.IsZero() {
		l.orphanedAt = time.Now()
	}
	return best == n.name || time.Since(l.orphanedAt) > favouriteTime
}

// succeeds reports whether this node has just replaced the owner at its address.
// Later it gives no such right, or two nodes with one address would fight for ever.
func (n *Node) succeeds(owner string) bool {
	return !n.isReady() && addressOf(owner) == addressOf(n.name)
}

func (n *Node) shouldGive(best string, moves int) bool {
	switch {
	case best == "" || best == n.name:
		return false
	case n.draining.Load():
		return true
	default:
		p := n.peer(best)
		return moves < movesPerPass && p.heard.within(leaseTime) && !p.unfit.within(settleTime)
	}
}
