package payment_test

import (
	"math"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parklock/reservation"
)

func TestARetryOfAPendingRefundAsksAtOnce(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		r, id := w.book("A-1")
		w.giveBack(r, 100)
		w.fail("refund")
		w.pass(16 * time.Minute)
		w.mend("refund")
		w.work()
		require.NoError(t, w.service.RetryRefund(t.Context(), lotID, w.onlyProblem("stuck_refund", "").ID, "olga"))
		w.work()
		require.EqualValues(t, 100, w.entry(id).Refunded)
		w.balance()
	})
}

// failRefund gives a reservation, its payment's id, and the id of a refund that has failed.
func (w *world) failRefund() (r *reservation.Reservation, payment, refund string) {
	w.far.(remote).StartRefundsAs("failed")
	r, payment = w.book("A-1")
	w.giveBack(r, 100)
	w.work()
	return r, payment, w.onlyProblem("failed_refund", "").ID
}

func TestARefundPaidBackAnotherWayIsSettledForGood(t *testing.T) {
	each(t, remoteProviders, func(t *testing.T, w *world) {
		r, id, refund := w.failRefund()
		always := reservation.Window{End: math.MaxInt64}
		before, err := w.service.Report(t.Context(), lotID, always)
		require.NoError(t, err)

		require.Equal(t, reservation.NotFound, codeOf(w.service.SettleRefund(t.Context(), "another", refund, "oscar")))
		for range 2 {
			require.NoError(t, w.service.SettleRefund(t.Context(), lotID, refund, "oscar"))
		}
		require.Equal(t, http.StatusOK, w.send(w.far.(remote).RefundNotice(id)))
		require.Equal(t, reservation.WrongState, codeOf(w.service.RetryRefund(t.Context(), lotID, refund, "oscar")))
		w.pass(time.Hour)
		require.Empty(t, w.problems())
		require.Equal(t, 1, w.count("refund"))

		actions, _, err := w.store.Actions(t.Context(), lotID, reservation.Page{Limit: 2})
		require.NoError(t, err)
		require.Equal(t, reservation.Action{At: actions[0].At, Operator: "oscar", Kind: "settle_refund", Target: r.ID, Detail: refund}, actions[0])
		require.Equal(t, "refund", actions[1].Kind)
		after, err := w.service.Report(t.Context(), lotID, always)
		require.NoError(t, err)
		require.Equal(t, before, after)
		found := discrepancies(t, w.store, w.far, w.now())
		require.Len(t, found, 1, "both audits pass")
		require.Contains(t, found[0], "the provider {Paid:600 Refunded:0")
	})
}

func TestOnlyAFailedRefundCanBeSettled(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		r, id := w.book("A-1")
		w.giveBack(r, 100)
		for _, state := range []string{"pending", "succeeded"} {
			require.Equal(t, reservation.WrongState, codeOf(w.service.SettleRefund(t.Context(), lotID, id+"_1", "olga")), state)
			w.work()
		}
		w.balance()
	})
}

func TestOfARetryAndASettlementAtOnceOneIsRefused(t *testing.T) {
	each(t, remoteProviders, func(t *testing.T, w *world) {
		_, _, refund := w.failRefund()
		var retried, settled error
		var operators sync.WaitGroup
		operators.Go(func() { retried = w.service.RetryRefund(t.Context(), lotID, refund, "olga") })
		operators.Go(func() { settled = w.service.SettleRefund(t.Context(), lotID, refund, "oscar") })
		operators.Wait()
		require.NotEqual(t, retried == nil, settled == nil)
	})
}
