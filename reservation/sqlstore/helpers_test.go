package sqlstore_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"parklock/reservation"
	"parklock/reservation/sqlstore"
)

// backends make empty databases. The build tag stack adds MySQL.
var backends = map[string]func(testing.TB) sqlstore.Options{
	"sqlite": func(t testing.TB) sqlstore.Options { return sqlstore.Options{Dir: t.TempDir()} },
}

const (
	minute reservation.Time = 60_000
	hour                    = 60 * minute
	day                     = 24 * hour
	// noon lies in the past, whatever the machine's clock says.
	noon reservation.Time = 1_700_049_600_000
)

func eachDatabase(t *testing.T, test func(*testing.T, sqlstore.Options)) {
	for name, backend := range backends {
		t.Run(name, func(t *testing.T) { test(t, backend(t)) })
	}
}

// eachLot runs a test on the lot "mall", freshly claimed.
func eachLot(t *testing.T, test func(*testing.T, *owner)) {
	eachDatabase(t, func(t *testing.T, options sqlstore.Options) { test(t, newLot(t, open(t, options), "mall")) })
}

func open(t testing.TB, options sqlstore.Options) *sqlstore.Store {
	t.Helper()
	store, err := sqlstore.Open(t.Context(), options)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, store.Close()) })
	return store
}

// owner plays a lot's actor.
type owner struct {
	*sqlstore.Store
	t     testing.TB
	fence reservation.Fence
}

func garage(slots int) *reservation.Config {
	config := reservation.DefaultConfig()
	config.Name = "Garage"
	for i := range slots {
		config.Slots = append(config.Slots, reservation.Slot{ID: fmt.Sprint("A", i)})
	}
	return config
}

func newLot(t testing.TB, store *sqlstore.Store, lot string) *owner {
	t.Helper()
	require.NoError(t, store.Create(t.Context(), lot, garage(20)))
	o := &owner{Store: store, t: t, fence: reservation.Fence{Lot: lot}}
	o.reload()
	return o
}

func (o *owner) reload() *reservation.Stored {
	o.t.Helper()
	stored, err := o.Claim(o.t.Context(), o.fence.Lot, "node-1", "")
	require.NoError(o.t, err)
	o.fence = stored.Fence
	return stored
}

func (o *owner) try(batch reservation.Batch) error {
	batch.Fence = o.fence
	err := o.Commit(o.t.Context(), &batch)
	if err == nil {
		o.fence.Seq++
	}
	return err
}

func (o *owner) commit(batch reservation.Batch) {
	o.t.Helper()
	require.NoError(o.t, o.try(batch))
}

// put commits reservations, each with a receipt.
func (o *owner) put(reservations ...reservation.Reservation) {
	o.t.Helper()
	batch := reservation.Batch{Clock: noon, Reservations: reservations}
	for _, r := range reservations {
		batch.Receipts = append(batch.Receipts, receiptOf(r))
	}
	o.commit(batch)
}

func (o *owner) exec(query string, args ...any) {
	o.t.Helper()
	_, err := o.Writer().Exec(query, args...)
	require.NoError(o.t, err)
}

func (o *owner) column(query string) []string {
	o.t.Helper()
	var values []string
	require.NoError(o.t, o.Reader().Select(&values, query))
	return values
}

func (o *owner) id(n int) string { return fmt.Sprintf("%s_%026d", o.fence.Lot, n) }

// hold is the lot's nth reservation, on slot An from noon for an hour.
func (o *owner) hold(n int) reservation.Reservation {
	return reservation.Reservation{
		ID: o.id(n), Lot: o.fence.Lot, Slot: fmt.Sprint("A", n), State: reservation.Held,
		Window: reservation.Window{Start: noon, End: noon + hour}, ExpiresAt: noon + 5*minute, PaidUntil: noon,
		Amount: 600, Currency: "USD", Code: fmt.Sprintf("CODE%04d", n), Version: 1,
		CreatedAt: noon + reservation.Time(n), Driver: "ann",
	}
}

func withPayment(r reservation.Reservation, state reservation.PaymentState) reservation.Reservation {
	r.Payments = append(r.Payments, reservation.Payment{
		ID: fmt.Sprint(r.ID, "_", len(r.Payments)+1), Reservation: r.ID, Lot: r.Lot, State: state,
		Amount: r.Amount, Currency: r.Currency, Window: r.Window, CreatedAt: r.CreatedAt, Deadline: r.ExpiresAt,
	})
	return r
}

func paid(r reservation.Reservation) reservation.Reservation {
	r = withPayment(r, reservation.PaymentApplied)
	r.State, r.Paid, r.PaidUntil, r.ExpiresAt = reservation.Confirmed, r.Amount, r.End, 0
	return r
}

func ended(r reservation.Reservation, state reservation.State, at reservation.Time) reservation.Reservation {
	r.State, r.EndedAt, r.ExpiresAt = state, at, 0
	return r
}

// refunded gives back some of the reservation's first payment.
func refunded(r reservation.Reservation, amount int64) (reservation.Reservation, reservation.Refund) {
	p := &r.Payments[0]
	p.Refunds++
	p.Refunded += amount
	r.Refunded += amount
	return r, reservation.Refund{
		ID: fmt.Sprint(p.ID, "_", p.Refunds), Payment: p.ID, Lot: r.Lot,
		Amount: amount, Currency: r.Currency, Reason: "cancelled", CreatedAt: noon,
	}
}

func receiptOf(r reservation.Reservation) reservation.Receipt {
	return reservation.Receipt{ReceiptKey: keyOf(r.Driver, r.ID), Fingerprint: -7, Reservation: r.ID, At: r.CreatedAt}
}

func keyOf(driver, key string) reservation.ReceiptKey {
	digest := sha256.Sum256([]byte(key))
	return reservation.ReceiptKey{Driver: driver, Digest: [16]byte(digest[:])}
}

func idsOf(reservations []reservation.Reservation) []string {
	var ids []string
	for _, r := range reservations {
		ids = append(ids, r.ID)
	}
	return ids
}

func (o *owner) ids(numbers ...int) []string {
	var ids []string
	for _, n := range numbers {
		ids = append(ids, o.id(n))
	}
	return ids
}

func requireCode(t *testing.T, code reservation.Code, err error) {
	t.Helper()
	require.Error(t, err)
	require.Equal(t, code, reservation.AsError(err).Code, err)
}
