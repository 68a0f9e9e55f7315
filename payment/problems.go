package payment

import (
	"context"
	"time"

	"github.com/jmoiron/sqlx"

	"parklock/reservation"
)

const (
	paymentStuckAfter = 2 * time.Minute
	refundStuckAfter  = 15 * time.Minute
	maxProblems       = 1000
	countInterval     = 15 * time.Second
)

// Problem is a payment or a refund that an operator should look at.
type Problem struct {
	Kind        string           `json:"kind" db:"kind"` // stuck_payment, stuck_refund or failed_refund
	ID          string           `json:"id" db:"id"`
	Reservation string           `json:"reservation" db:"reservation"`
	Amount      int64            `json:"amount" db:"amount"`
	Currency    string           `json:"currency" db:"currency"`
	Since       reservation.Time `json:"since" db:"since"`
	Detail      string           `json:"detail" db:"detail"`
}

// problems is the one definition behind the list and the metric.
const problems = `(
	SELECT 'stuck_payment' AS kind, 'unheard' AS cause, p.id, p.lot, p.reservation, e.amount, e.currency,
		e.received_at AS since, e.detail, '' AS provider
	FROM payment_events e JOIN payments p ON p.id = e.payment
	WHERE e.next_try_at > 0 AND e.status = 'paid' AND e.received_at < :stuck_payment AND p.settled_at = 0
	UNION ALL
	SELECT 'stuck_payment', 'overdue', p.id, p.lot, p.reservation, p.amount, p.currency, p.deadline, COALESCE(c.detail, ''), ''
	FROM payments p LEFT JOIN checkouts c ON c.payment = p.id
	WHERE p.state = 'open' AND p.deadline < :stuck_payment AND (c.provider IS NULL OR c.provider = :provider)
		AND NOT EXISTS (SELECT 1 FROM payment_events e WHERE e.payment = p.id AND e.status = 'paid')
	UNION ALL
	SELECT 'stuck_payment', 'unwatched', p.id, p.lot, p.reservation, p.amount, p.currency, p.created_at, c.detail, c.provider
	FROM checkouts c JOIN payments p ON p.id = c.payment
	WHERE c.next_check_at > 0
		AND (c.provider <> :provider AND (p.state = 'open' OR p.state = 'failed' AND c.payable_until > :now)
			OR c.provider = :provider AND p.state = 'failed' AND c.detail <> '' AND c.payable_until < :stuck_payment)
		AND NOT EXISTS (SELECT 1 FROM payment_events e WHERE e.payment = p.id AND e.status = 'paid')
	UNION ALL
	SELECT CASE WHEN r.state = 'failed' THEN 'failed_refund' ELSE 'stuck_refund' END, 'refund', r.id, r.lot, p.reservation,
		r.amount, r.currency, r.created_at, r.detail, COALESCE(c.provider, '')
	FROM refunds r JOIN payments p ON p.id = r.payment LEFT JOIN checkouts c ON c.payment = r.payment
	WHERE r.state IN ('pending', 'failed') AND (r.state = 'failed' OR r.created_at < :stuck_refund OR c.provider <> :provider)
) problems`

var causes = map[string]string{
	"unheard":   "the money arrived, but the lot has not taken the news",
	"overdue":   "the attempt is still open after its deadline",
	"unwatched": "the provider cannot be asked whether money arrived",
	"refund":    "the money has not gone back",
}

func (s *Service) selectProblems(ctx context.Context, into any, query, lot string) error {
	now := s.now()
	query, args, err := sqlx.Named(query, map[string]any{
		"now": now, "stuck_payment": now - span(paymentStuckAfter), "stuck_refund": now - span(refundStuckAfter),
		"provider": s.provider.Name(), "lot": lot, "limit": maxProblems,
	})
	if err != nil {
		return err
	}
	return s.reader.SelectContext(ctx, into, query, args...)
}

// Problems lists a lot's oldest 1,000 problems.
func (s *Service) Problems(ctx context.Context, lot string) ([]Problem, error) {
	var rows []struct {
		Problem
		Cause    string `db:"cause"`
		Provider string `db:"provider"`
	}
	if err := s.selectProblems(ctx, &rows, `
		SELECT kind, cause, id, reservation, amount, currency, since, detail, provider
		FROM `+problems+` WHERE lot = :lot ORDER BY since, id LIMIT :limit`, lot); err != nil {
		return nil, err
	}
	list := make([]Problem, len(rows))
	for i, row := range rows {
		detail := causes[row.Cause]
		if row.Provider != "" && row.Provider != s.provider.Name() {
			detail += ": the payment was made with " + row.Provider + ", and this server uses " + s.provider.Name()
		} else if row.Detail != "" {
			detail += ": " + row.Detail
		}
		list[i] = row.Problem
		list[i].Detail = detail
	}
	return list, nil
}

func (s *Service) watchProblems(ctx context.Context) {
	for ctx.Err() == nil {
		if err := s.countProblems(ctx); err != nil && ctx.Err() == nil {
			s.log.Warn("cannot count payment problems", "error", err)
		}
		select {
		case <-time.After(countInterval):
		case <-ctx.Done():
		}
	}
}

func (s *Service) countProblems(ctx context.Context) error {
	var rows []struct {
		Kind  string `db:"kind"`
		Count int    `db:"total"`
	}
	if err := s.selectProblems(ctx, &rows, `SELECT kind, COUNT(*) AS total FROM `+problems+` GROUP BY kind`, ""); err != nil {
		return err
	}
	counts := map[string]int{"stuck_payment": 0, "stuck_refund": 0, "failed_refund": 0}
	for _, row := range rows {
		counts[row.Kind] = row.Count
	}
	for kind, count := range counts {
		s.metrics.problems.WithLabelValues(kind).Set(float64(count))
	}
	return nil
}
