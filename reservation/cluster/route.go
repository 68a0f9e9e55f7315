package cluster

import (
	"context"
	"errors"
	"sync"
	"time"

	"parklock/reservation"
	"parklock/reservation/cluster/internal/link"
)

const (
	// patience is how long a command looks for its lot before it gets Busy.
	patience = time.Second
	// retryPause also bounds the rate at which commands make this node read the directory.
	retryPause = 40 * time.Millisecond
	maxWaiting = 16_384
)

var errCongested = &reservation.Error{Code: reservation.Busy, Message: "the lot's node is busy; try again", RetryAfterMS: 250}

// errand is a command on its way to its lot.
type errand struct {
	node     *Node
	lot      string
	command  reservation.Command
	done     func(reservation.Result, error)
	deadline time.Time // set when it first has to wait
}

// Submit implements [reservation.Router].
func (n *Node) Submit(lot string, command reservation.Command, done func(reservation.Result, error)) {
	e := &errand{node: n, lot: lot, command: command, done: done}
	e.route()
}

func (e *errand) route() {
	n := e.node
	if n.local.TrySubmit(e.lot, e.command, e.answered) {
		return
	}
	l := n.findLot(e.lot)
	if l == nil && reservation.CheckLotID(e.lot) != nil {
		e.noSuchLot()
		return
	}
	if l != nil {
		if owner := l.currentOwner(); owner != n.name {
			if p := n.peer(owner); p.state() != silent {
				n.metrics.forwarded.Inc()
				p.link.Send(request{Lot: e.lot, Command: e.command}, e.urgent(), e.forwarded)
				return
			}
		}
	}
	e.wait()
}

// urgent commands have room of their own, so that a rush cannot starve them.
func (e *errand) urgent() bool {
	switch e.command.(type) {
	case reservation.Settle, reservation.Expire, reservation.Pay, reservation.Gate:
		return true
	default:
		return false
	}
}

func (e *errand) answered(result reservation.Result, err error) {
	if errors.Is(err, reservation.ErrNotHere) {
		e.wait()
		return
	}
	e.done(result, err)
}

// forwarded tries again only if the command is known to have had no effect.
func (e *errand) forwarded(a answer, err error) {
	switch {
	case err == nil:
		e.answered(a.outcome())
	case errors.Is(err, link.ErrNotSent):
		e.wait()
	case errors.Is(err, link.ErrFull):
		e.fail(errCongested)
	default:
		e.fail(reservation.AsError(err))
	}
}

func (e *errand) fail(refusal *reservation.Error) { e.done(reservation.Result{}, refusal) }

func (e *errand) noSuchLot() { e.fail(reservation.Errorf(reservation.NotFound, "no lot %.64q", e.lot)) }

// wait puts the errand off until the directory has been read again.
func (e *errand) wait() {
	now := time.Now()
	if e.deadline.IsZero() {
		e.deadline = now.Add(patience)
	}
	if now.After(e.deadline) || !e.node.waiting.enter(e) {
		e.fail(reservation.ErrNotHere)
	}
}

// waitingRoom holds the errands whose lot is unknown or between owners.
type waitingRoom struct {
	wake    signal
	mu      sync.Mutex
	errands []*errand
	closed  bool
}

func (w *waitingRoom) enter(e *errand) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	limit := maxWaiting
	if e.urgent() {
		limit *= 2
	}
	if w.closed || len(w.errands) >= limit {
		return false
	}
	w.errands = append(w.errands, e)
	w.wake.raise()
	return true
}

func (w *waitingRoom) empty(forGood bool) []*errand {
	w.mu.Lock()
	defer w.mu.Unlock()
	errands := w.errands
	w.errands, w.closed = nil, forGood
	return errands
}

// retryWaiting reads the directory once for all who wait. The read starts after
// they came, so a lot that it does not list did not exist when they were sent.
func (n *Node) retryWaiting(ctx context.Context) {
	for n.waiting.wake.wait(ctx) {
		errands := n.waiting.empty(false)
		_, err := n.readDirectory(ctx)
		for _, e := range errands {
			switch {
			case n.findLot(e.lot) != nil:
				e.route()
			case err != nil:
				e.fail(reservation.AsError(err))
			default:
				e.noSuchLot()
			}
		}
		pause(ctx, retryPause)
	}
	for _, e := range n.waiting.empty(true) {
		e.fail(reservation.ErrNotHere)
	}
}
