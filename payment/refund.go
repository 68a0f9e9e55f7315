package payment

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"
)

const (
	maxRefundBackoff = time.Hour
	// A provider may yet carry out a request that it broke down over, so the
	// refund is looked for this many times, over an hour, before it is failed.
	spentKeyAttempts = 12
	// unconfirmed is the detail of such a refund: the one failure that is not final.
	unconfirmed = "the provider had an internal error and shows no refund; look in its dashboard before you pay another way"
)

// A refund's key, kept in provider_ref, is its id at first, and ID.N after an
// operator's Nth retry: a provider would answer the old key with the old failure.
const retrySeparator = "."

func refundID(key string) string {
	id, _, _ := strings.Cut(key, retrySeparator)
	return id
}

type dueRefund struct {
	ID       string `db:"id"`
	Key      string `db:"provider_ref"`
	Payment  string `db:"payment"`
	Amount   int64  `db:"amount"`
	Currency string `db:"currency"`
	Attempts int64  `db:"attempts"`
	// Charge is null if no provider reported the payment.
	Charge sql.NullString `db:"charge"`
}

func (r dueRefund) id() string { return r.ID }

// dueRefunds leaves out the refunds of another provider's payments.
func (s *Service) dueRefunds(ctx context.Context) (due []dueRefund, err error) {
	err = s.reader.SelectContext(ctx, &due, `
		SELECT r.id, r.provider_ref, r.payment, r.amount, r.currency, r.attempts, e.charge
		FROM refunds r
		LEFT JOIN checkouts c ON c.payment = r.payment
		LEFT JOIN payment_events e ON e.payment = c.payment AND e.status = 'paid'
		WHERE r.state = 'pending' AND r.next_try_at <= ? AND (c.provider IS NULL OR c.provider = ?)
		ORDER BY r.next_try_at LIMIT ?`, s.now(), s.provider.Name(), maxBatch)
	return due, err
}

// refund starts a refund or follows it up: to the provider, both are one call.
func (s *Service) refund(ctx context.Context, r dueRefund) error {
	const unchanged = ` WHERE id = ? AND state = 'pending' AND provider_ref = ? AND attempts = ?`
	key := cmp.Or(r.Key, r.ID)
	if claimed, err := s.update(ctx, `UPDATE refunds SET provider_ref = ?, attempts = attempts + 1, next_try_at = ?`+unchanged,
		key, s.now()+span(lease), r.ID, r.Key, r.Attempts); !claimed {
		return err
	}
	if !r.Charge.Valid {
		return s.finishRefund(ctx, key, RefundOutcome{RefundFailed, "no provider reported this payment"})
	}

	outcome, failure := call(ctx, s, "refund", s.provider.Refund, RefundOrder{
		Key: key, Payment: r.Payment, Charge: r.Charge.String, Amount: r.Amount, Currency: r.Currency,
	})
	if refusal, ok := errors.AsType[*Refusal](failure); ok {
		outcome, failure = RefundOutcome{RefundFailed, refusal.Reason}, nil
	} else if errors.Is(failure, ErrSpentKey) && r.Attempts >= spentKeyAttempts {
		outcome, failure = RefundOutcome{RefundFailed, unconfirmed}, nil
	}
	if failure == nil && outcome.Status != RefundPending {
		if failure = s.finishRefund(ctx, key, outcome); failure == nil {
			return nil
		}
	}
	wait := min(time.Second<<min(r.Attempts, 20), maxRefundBackoff)
	detail := cmp.Or(detailOf(failure), clip(outcome.Detail), "the provider is still working on it")
	_, err := s.update(ctx, `UPDATE refunds SET next_try_at = ?, detail = ?`+unchanged, s.now()+span(wait), detail, r.ID, key, r.Attempts+1)
	return errors.Join(failure, err)
}

// finishRefund moves a refund only forwards, from pending through succeeded to
// failed, and only for its present key, so news may come in any order. Any
// news replaces an unconfirmed failure.
func (s *Service) finishRefund(ctx context.Context, key string, outcome RefundOutcome) error {
	switch outcome.Status {
	case RefundPending:
		return nil
	case RefundSucceeded, RefundFailed:
	default:
		return fmt.Errorf("%w: unknown refund status %.32q", errMalformed, outcome.Status)
	}
	id := refundID(key)
	changed, err := s.update(ctx, `
		UPDATE refunds SET state = ?, detail = ?, finished_at = ?
		WHERE id = ? AND provider_ref = ? AND (state NOT IN ('failed', ?) OR detail = ?)
			AND NOT EXISTS (SELECT 1 FROM checkouts c WHERE c.payment = refunds.payment AND c.provider <> ?)`,
		outcome.Status, clip(outcome.Detail), s.now(), id, key, outcome.Status, unconfirmed, s.provider.Name())
	if changed && outcome.Status == RefundFailed {
		s.log.Error("refund failed; an operator must retry or settle it", "refund", id, "reason", clip(outcome.Detail))
	}
	return err
}
