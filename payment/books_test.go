package payment_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parklock/payment"
	"parklock/reservation"
	"parklock/reservation/sqlstore"
)

// discrepancies compares a store at rest with the provider's own ledger, and
// runs both audits. It is for reservations that were never extended.
func discrepancies(t *testing.T, store *sqlstore.Store, far backend, now time.Time) []string {
	var payments []struct {
		ID, Reservation, State, Booking string
		Amount, Refunded                int64
	}
	require.NoError(t, store.Reader().Select(&payments, `
		SELECT p.id, p.reservation, p.state, p.amount, p.refunded, r.state AS booking
		FROM payments p JOIN reservations r ON r.id = p.reservation`))

	found := append([]string{}, far.Faults()...)
	ledger := far.Entries()
	bought := map[string]bool{}
	for _, p := range payments {
		entry := ledger[p.ID]
		delete(ledger, p.ID)
		sound := false
		switch reservation.PaymentState(p.State) {
		case reservation.PaymentFailed:
			sound = entry.Paid == 0
		case reservation.PaymentReturned:
			sound = entry.Paid == p.Amount && entry.Refunded == entry.Paid
		case reservation.PaymentApplied:
			sound = entry.Paid == p.Amount && !bought[p.Reservation] && p.Booking != "held" && p.Booking != "expired"
			bought[p.Reservation] = true
		}
		if !sound || entry.Refunded != p.Refunded || entry.Refunded > entry.Paid {
			found = append(found, fmt.Sprintf("the store has %+v, the provider %+v", p, entry))
		}
	}
	for id := range ledger {
		found = append(found, "only the provider knows "+id)
	}
	var unfinished []string
	require.NoError(t, store.Reader().Select(&unfinished, `SELECT id FROM refunds WHERE state <> 'succeeded'`))
	for _, id := range unfinished {
		found = append(found, "refund "+id+" has not succeeded")
	}

	ofStore, err := store.Audit(t.Context(), now)
	require.NoError(t, err)
	ofPayments, err := payment.Audit(t.Context(), store.Reader(), now)
	require.NoError(t, err)
	return append(append(found, ofStore...), ofPayments...)
}

// endings counts what became of the payments, so that a run can show that it met every case.
func endings(t *testing.T, store *sqlstore.Store) map[string]int {
	var rows []struct {
		Name  string
		Total int
	}
	require.NoError(t, store.Reader().Select(&rows, `
		SELECT state AS name, COUNT(*) AS total FROM payments GROUP BY state
		UNION ALL SELECT action, COUNT(*) FROM compensations WHERE action = 'reseat' GROUP BY action
		UNION ALL SELECT source, COUNT(*) FROM payment_events WHERE status = 'paid' GROUP BY source`))
	counts := map[string]int{}
	for _, row := range rows {
		counts[row.Name] = row.Total
	}
	return counts
}
