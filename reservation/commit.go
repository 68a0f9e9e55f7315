package reservation

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"
)

type answer struct {
	result Result
	err    error
}

// takeTurn is the group commit: one read, one transaction, and then every
// reply. An error means that memory can no longer be trusted.
func (a *actor) takeTurn() error {
	// Not a.stopping: a batch that has begun is finished. The store bounds the time.
	ctx := context.Background()
	requests, backlog := a.mailbox.take()
	// However the turn is cut short, by a panic too, each request is answered.
	unanswered, refusal := requests, error(errUnavailable)
	defer func() { fail(unanswered, refusal) }()

	var needs lookup
	steps := make([]step, len(requests))
	for i, r := range requests {
		steps[i] = a.lot.prepare(r.command, &needs)
	}
	if len(needs.keys)+len(needs.ids) > 0 {
		receipts, reservations, err := a.store.Recall(ctx, needs.keys, needs.ids)
		if err != nil {
			return fmt.Errorf("recall: %w", err)
		}
		a.lot.recall(receipts, reservations)
	}

	answers, batch, update, err := a.decide(steps)
	if err != nil {
		refusal = errBusy // nothing was written
		return err
	}

	stats := Stats{Lot: a.id, Commands: len(requests), Backlog: backlog}
	if batch != nil {
		began := time.Now()
		err = a.store.Commit(ctx, batch)
		stats.Commit, stats.Compensations = time.Since(began), batch.Compensations
	} else if len(requests) > 0 {
		// Even a refusal is wrong if another node has taken the lot.
		err = a.store.Verify(ctx, a.lot.Fence)
	}
	if err != nil {
		return fmt.Errorf("commit: %w", err)
	}

	if batch != nil {
		a.publish(update)
	}
	for i, r := range requests {
		unanswered = unanswered[1:]
		r.done(answers[i].result, answers[i].err)
	}
	if batch != nil || len(requests) > 0 {
		a.options.Observe(stats)
	}
	return nil
}

// decide runs the state machine. A panic in it costs one reload of one lot.
func (a *actor) decide(steps []step) (answers []answer, batch *Batch, update Update, err error) {
	defer recoverAs(&err)
	if err := a.lot.advance(a.now()); err != nil {
		return nil, nil, Update{}, err
	}
	answers = make([]answer, len(steps))
	for _, inspections := range [...]bool{false, true} {
		for i, s := range steps {
			if _, is := s.command.(Inspect); is != inspections {
				continue
			}
			if answers[i].result, err = a.lot.apply(s); err != nil {
				answers[i] = answer{err: AsError(err)}
			}
		}
	}
	batch, update = a.lot.finish()
	return answers, batch, update, nil
}

func recoverAs(err *error) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
	}
}
