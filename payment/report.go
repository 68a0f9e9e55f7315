package payment

import (
	"context"

	"github.com/jmoiron/sqlx"

	"parklock/reservation"
)

// Total is the money that moved in one currency.
type Total struct {
	Currency    string `json:"currency" db:"currency"`
	Charges     int64  `json:"charges" db:"charges"`
	ChargeCount int    `json:"charge_count" db:"charge_count"`
	Refunds     int64  `json:"refunds" db:"refunds"`
	RefundCount int    `json:"refund_count" db:"refund_count"`
	Net         int64  `json:"net" db:"net"`
}

// Report totals the charges that a lot settled, and the refunds that it ordered,
// within a window. A refund counts when it is ordered, so a past day never changes.
func (s *Service) Report(ctx context.Context, lot string, day reservation.Window) ([]Total, error) {
	return report(ctx, s.reader, lot, day)
}

func report(ctx context.Context, db sqlx.QueryerContext, lot string, day reservation.Window) ([]Total, error) {
	totals := []Total{}
	err := sqlx.SelectContext(ctx, db, &totals, `
		SELECT currency, SUM(charge) AS charges, SUM(is_charge) AS charge_count,
			SUM(refund) AS refunds, SUM(1 - is_charge) AS refund_count, SUM(charge - refund) AS net
		FROM (
			SELECT currency, amount AS charge, 0 AS refund, 1 AS is_charge FROM payments
			WHERE lot = ? AND settled_at >= ? AND settled_at < ?
			UNION ALL
			SELECT currency, 0, amount, 0 FROM refunds WHERE lot = ? AND created_at >= ? AND created_at < ?
		) movements GROUP BY currency ORDER BY currency`,
		lot, max(day.Start, 1), day.End, lot, day.Start, day.End)
	return totals, err
}
