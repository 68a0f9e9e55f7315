package timeout

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"parklock/reservation"
)

const (
	// maxRetries with doubling pauses take about 50 s. A lot that is down for
	// longer sweeps its overdue holds itself when it is back.
	maxRetries = 9
	// pendingStepMS rounds new deadlines up, so that close ones share a record.
	pendingStepMS = 25
)

// answer is a lot's reply to the Expire made of the entries.
type answer struct {
	lot     string
	entries []*entry
	pending []reservation.Pending
	err     error
}

// lotIsDown reports a failure that another try may mend.
func (a answer) lotIsDown() bool {
	if a.err == nil {
		return false
	}
	code := reservation.AsError(a.err).Code
	return code != reservation.NotFound && code != reservation.BadRequest
}

// followUps returns the records that must be in Kafka before the answer's
// entries are finished.
func (q *Queue) followUps(ctx context.Context, a answer) []record {
	if a.err == nil {
		return postponed(a.lot, a.pending, q.now())
	}
	err := fmt.Errorf("lot %q: %w", a.lot, a.err)
	switch {
	case a.lotIsDown():
		q.monitor.failed(ctx, kindLotDown, err)
		return q.retries(ctx, a.entries, err)
	case reservation.AsError(a.err).Code == reservation.NotFound:
		q.monitor.failed(ctx, kindUnknownLot, err)
	default:
		q.monitor.failed(ctx, kindMalformed, err)
	}
	return nil
}

// postponed makes records for holds whose deadline lies ahead: it was moved, or
// the lot's clock is behind this node's.
func postponed(lot string, pending []reservation.Pending, now int64) []record {
	byDue := map[int64][]string{}
	for _, p := range pending {
		due := (now + max(p.WaitMS, 1) + pendingStepMS - 1) / pendingStepMS * pendingStepMS
		byDue[due] = append(byDue[due], p.Reservation)
	}
	var records []record
	for _, due := range slices.Sorted(maps.Keys(byDue)) {
		records = append(records, record{Lot: lot, Due: due, Reservations: byDue[due]})
	}
	return records
}

func (q *Queue) retries(ctx context.Context, entries []*entry, cause error) []record {
	var records []record
	for _, e := range entries {
		if e.Failures >= maxRetries {
			q.monitor.failed(ctx, kindAbandoned, cause)
			continue
		}
		r := e.record
		r.RetryAt = q.now() + (q.firstRetry << r.Failures).Milliseconds()
		r.Failures++
		records = append(records, r)
	}
	return records
}
