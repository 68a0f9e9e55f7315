package payment

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"strings"

	"parklock/reservation"
)

// settledKey replaces the key of a refund that was paid back another way. No
// provider knows it, so late news of the failure cannot reopen the refund.
const settledKey = "settled"

// RetryRefund starts a failed refund again, and notes it in the lot's log. One
// that is under way keeps its key, and is asked about at once.
func (s *Service) RetryRefund(ctx context.Context, lot, id, operator string) error {
	r, err := s.findRefund(ctx, lot, id)
	if err != nil {
		return err
	}
	defer s.Wake()
	switch r.State {
	case RefundSucceeded:
		return reservation.Errorf(reservation.WrongState, "the refund has been paid")
	case RefundPending:
		_, err := s.update(ctx, `UPDATE refunds SET next_try_at = 0 WHERE id = ? AND state = 'pending'`, id)
		return err
	}
	_, suffix, _ := strings.Cut(r.Key, retrySeparator)
	retries, _ := strconv.Atoi(suffix) // none before the first
	changed, err := s.resolve(ctx, r, operator, "retry_refund", RefundPending, id+retrySeparator+strconv.Itoa(retries+1))
	if err != nil || changed {
		return err
	}
	return s.RetryRefund(ctx, lot, id, operator) // someone came first; answer for what they left
}

// SettleRefund records that a failed refund was paid back by other means, and
// notes it in the lot's log. A repeat does nothing.
func (s *Service) SettleRefund(ctx context.Context, lot, id, operator string) error {
	r, err := s.findRefund(ctx, lot, id)
	switch {
	case err != nil || r.Key == settledKey:
		return err
	case r.State == RefundSucceeded:
		return reservation.Errorf(reservation.WrongState, "the provider has paid this refund")
	case r.State == RefundPending:
		return reservation.Errorf(reservation.WrongState, "the provider may still pay this refund; only a failed one can be settled")
	}
	changed, err := s.resolve(ctx, r, operator, "settle_refund", RefundSucceeded, settledKey)
	if err != nil || changed {
		return err
	}
	return s.SettleRefund(ctx, lot, id, operator) // someone came first; answer for what they left
}

type refundRow struct {
	ID          string       `db:"id"`
	Lot         string       `db:"lot"`
	Reservation string       `db:"reservation"`
	State       RefundStatus `db:"state"`
	Key         string       `db:"provider_ref"`
}

func (s *Service) findRefund(ctx context.Context, lot, id string) (r refundRow, err error) {
	err = s.reader.GetContext(ctx, &r, `
		SELECT r.id, r.lot, p.reservation, r.state, r.provider_ref FROM refunds r JOIN payments p ON p.id = r.payment
		WHERE r.id = ? AND r.lot = ?`, id, lot)
	if errors.Is(err, sql.ErrNoRows) {
		err = reservation.Errorf(reservation.NotFound, "no such refund")
	}
	return r, err
}

// resolve gives a failed refund a new state and key, and logs the action in the
// same commit. It does neither if the refund has changed since it was read.
func (s *Service) resolve(ctx context.Context, r refundRow, operator, action string, state RefundStatus, key string) (changed bool, err error) {
	var finished reservation.Time
	if state != RefundPending {
		finished = s.now()
	}
	tx, err := s.writer.BeginTxx(ctx, nil)
	if err != nil {
		return false, err
	}
	defer func() { _ = tx.Rollback() }()
	result, err := tx.ExecContext(ctx, `
		UPDATE refunds SET state = ?, provider_ref = ?, attempts = 0, next_try_at = 0, finished_at = ?, detail = ''
		WHERE id = ? AND state = 'failed' AND provider_ref = ?`, state, key, finished, r.ID, r.Key)
	if err != nil {
		return false, err
	}
	if rows, err := result.RowsAffected(); err != nil || rows == 0 {
		return false, err
	}
	// The lot numbers its own lines of a commit from zero; these go far above them.
	const firstOrdinal = 1 << 30
	if _, err := tx.ExecContext(ctx, `
		INSERT INTO actions (lot, seq, ordinal, recorded_at, operator, kind, target, detail, plate)
		SELECT l.id, l.seq, ? + (SELECT COUNT(*) FROM actions a WHERE a.lot = l.id AND a.seq = l.seq), ?, ?, ?, ?, ?, ''
		FROM lots l WHERE l.id = ?`, firstOrdinal, s.now(), operator, action, r.Reservation, r.ID, r.Lot); err != nil {
		return false, err
	}
	return true, tx.Commit()
}
