package timeout

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parklock/reservation"
	"parklock/reservation/sqlstore"
	"parklock/reservation/sqlstore/sqltest"
)

// stillClock moves only when it is set.
type stillClock struct{ at atomic.Int64 }

func (c *stillClock) set(t reservation.Time) { c.at.Store(int64(t)) }
func (c *stillClock) now() time.Time         { return time.UnixMilli(c.at.Load()) }

// garage is a real lot of one slot. Its clock stands still, so however slow the
// machine, the sweeper never acts. Until the test moves the clock on, the lot
// answers that its holds are pending.
type garage struct {
	*rig
	node  node
	clock stillClock
	store *sqlstore.Store
	lots  *reservation.Lots
}

func newGarage(t *testing.T, r *rig) *garage {
	g := &garage{rig: r, store: sqltest.SQLite(t)}
	r.options.Outbox = g.store
	g.node = r.start(func(q *Queue) { q.pollEvery = time.Hour })
	g.clock.set(reservation.At(time.Now()))
	g.lots = reservation.NewLots(g.store, reservation.Options{
		Owner: "test", Outbox: true, Now: g.clock.now, Logger: r.options.Logger,
		Publish: func(u reservation.Update) {
			if u.Timeouts {
				g.node.Wake(u.Lot)
			}
		},
	})
	t.Cleanup(func() {
		g.node.stop()
		g.lots.Close()
	})
	r.router.route("garage", g.lots.Submit)

	config := reservation.DefaultConfig()
	config.Name, config.HoldSeconds, config.PayGraceSeconds = "Garage", 1, 2
	config.Tariff.PerHour, config.Slots = 200, []reservation.Slot{{ID: "A1"}}
	require.NoError(t, g.lots.Create(t.Context(), "garage", config))
	return g
}

func (g *garage) do(command reservation.Command) reservation.Result {
	g.t.Helper()
	for {
		result, err := reservation.Do(g.t.Context(), g.lots, "garage", command)
		if err == nil || reservation.AsError(err).Code != reservation.Busy {
			require.NoError(g.t, err)
			return result
		}
	}
}

func (g *garage) hold(driver string) *reservation.Reservation {
	return g.do(reservation.Hold{Driver: driver, Key: "hold-" + driver, Slot: "A1", Minutes: 60}).Reservation
}

// stored reads a reservation once the lot has committed all that it was sent.
func (g *garage) stored(id string) reservation.Reservation {
	g.do(reservation.Expire{})
	stored, err := g.store.Reservation(g.t.Context(), id)
	require.NoError(g.t, err)
	return stored
}

func (g *garage) awaitExpired(id string) {
	await(g.t, "the hold expires", func() bool { return g.stored(id).State == reservation.Expired })
}

func (g *garage) compensations() []reservation.Compensation {
	all, _, err := g.store.Compensations(g.t.Context(), "garage", reservation.Page{Limit: 10})
	require.NoError(g.t, err)
	return all
}

func rollback(id string, due reservation.Time) []reservation.Compensation {
	return []reservation.Compensation{{Reservation: id, Action: reservation.ActionRollback, Trigger: reservation.TriggerKafka, At: due, Due: due}}
}

func testRollback(t *testing.T, r *rig) {
	g := newGarage(t, r)
	held := g.hold("ann")
	g.clock.set(held.ExpiresAt)

	g.awaitExpired(held.ID)
	require.Equal(t, reservation.ReasonPaymentTimeout, g.stored(held.ID).Reason)
	require.Equal(t, rollback(held.ID, held.ExpiresAt), g.compensations())
	await(t, "the outbox is empty", func() bool {
		ids, _, err := g.store.ReadOutbox(t.Context(), nil, 1)
		require.NoError(t, err)
		return len(ids) == 0
	})
}

func testDuplicates(t *testing.T, r *rig) {
	g := newGarage(t, r)
	first := g.hold("ann")
	g.clock.set(first.ExpiresAt)
	g.awaitExpired(first.ID)
	expired, next := g.stored(first.ID), g.hold("bob")

	asked := len(r.router.times(first.ID))
	again := record{Lot: "garage", Due: int64(first.ExpiresAt), Reservations: []string{first.ID}}
	require.True(t, g.node.requeue(t.Context(), []record{again, again}))
	r.awaitAsked(first.ID, asked+2)

	require.Equal(t, expired, g.stored(first.ID))
	require.Equal(t, reservation.Held, g.stored(next.ID).State)
	require.Equal(t, rollback(first.ID, first.ExpiresAt), g.compensations())
}

func testPaidAMomentBefore(t *testing.T, r *rig) {
	g := newGarage(t, r)
	held := g.hold("ann")
	paying := g.do(reservation.Pay{Driver: "ann", Key: "pay", Reservation: held.ID})

	// The payment slips in when the timeout is already on its way to the lot.
	var settled atomic.Bool
	r.router.route("garage", func(lot string, expire reservation.Command, done func(reservation.Result, error)) {
		g.clock.set(paying.Reservation.ExpiresAt)
		p := paying.Payment
		g.lots.Submit(lot, reservation.Settle{Payment: p.ID, Paid: true, Amount: p.Amount, Currency: p.Currency}, func(reservation.Result, error) {})
		g.lots.Submit(lot, expire, func(result reservation.Result, err error) {
			settled.Store(err == nil)
			done(result, err)
		})
	})
	await(t, "the lot has answered the timeout", settled.Load)

	require.Equal(t, reservation.Confirmed, g.stored(held.ID).State)
	require.Empty(t, g.compensations())
}

func testExtendedDeadline(t *testing.T, r *rig) {
	g := newGarage(t, r)
	held := g.hold("ann")
	extended := g.do(reservation.Pay{Driver: "ann", Key: "pay", Reservation: held.ID}).Reservation.ExpiresAt
	require.Greater(t, extended, held.ExpiresAt)

	g.clock.set(held.ExpiresAt)
	r.awaitAsked(held.ID, len(r.router.times(held.ID))+1)
	require.Equal(t, reservation.Held, g.stored(held.ID).State)

	// The new deadline has no outbox row, so only Kafka can carry it over a restart.
	await(t, "the first record is passed", func() bool { return r.committed(r.options.Topic) >= 1 })
	g.node.stop()
	g.clock.set(extended)
	r.start()
	g.awaitExpired(held.ID)
	require.Equal(t, rollback(held.ID, extended), g.compensations())
}
