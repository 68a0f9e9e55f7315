package payment_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parklock/payment"
	"parklock/payment/internal/fake"
	"parklock/reservation"
)

func TestPartialRefundsAddUp(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		r, id := w.book("A-1")
		w.giveBack(r, 100)
		w.giveBack(r, 100)
		w.work()
		require.EqualValues(t, 200, w.entry(id).Refunded)
		w.do(reservation.Cancel{Operator: "olga", Reservation: r.ID})
		w.work()
		require.EqualValues(t, price, w.entry(id).Refunded)
		w.balance()
	})
}

func TestARefundWhoseAnswerWasLostIsNotMadeTwice(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		r, id := w.book("A-1")
		w.giveBack(r, 100)
		w.before("refund", func(context.Context, string) error {
			w.fuse = 1
			return nil
		})
		w.work()
		require.Equal(t, 1, w.crashes)
		w.mend("refund")
		if account, ok := w.far.(*fake.Stripe); ok {
			account.ForgetKeys()
		}
		w.balance()
		require.Equal(t, 2, w.count("refund"))
		require.EqualValues(t, 100, w.entry(id).Refunded)
	})
}

func TestAPendingRefundIsFollowedUp(t *testing.T) {
	each(t, remoteProviders, func(t *testing.T, w *world) {
		far := w.far.(remote)
		far.StartRefundsAs("pending")
		r, id := w.book("A-1")
		w.giveBack(r, 100)
		for range 20 {
			w.pass(time.Minute)
		}
		require.Less(t, w.count("refund"), 12, "it backs off")
		stuck := w.onlyProblem("stuck_refund", "has not gone back")
		require.NoError(t, w.service.RetryRefund(t.Context(), lotID, stuck.ID, "olga"))
		far.SetRefunds(id, "succeeded")
		w.balance()
	})
}

func TestAFailedRefundWaitsForAnOperator(t *testing.T) {
	each(t, remoteProviders, func(t *testing.T, w *world) {
		far := w.far.(remote)
		far.StartRefundsAs("failed")
		r, id := w.book("A-1")
		w.giveBack(r, 100)
		retry := func(lot, refund string) error { return w.service.RetryRefund(t.Context(), lot, refund, "oscar") }

		var failed payment.Problem
		for try := range 2 {
			w.pass(time.Minute)
			w.pass(time.Minute)
			require.Equal(t, try+1, w.count("refund"))
			w.expectGauges(0, 0, 1)
			failed = w.onlyProblem("failed_refund", "expired_or_canceled_card")
			require.Equal(t, reservation.NotFound, codeOf(retry("another", failed.ID)))
			require.NoError(t, retry(lotID, failed.ID))
			require.NoError(t, retry(lotID, failed.ID), "a second click does nothing")
		}
		oldFailure := far.RefundNotice(id)
		far.StartRefundsAs("succeeded")
		w.work()
		require.Equal(t, http.StatusOK, w.send(oldFailure))
		require.Equal(t, reservation.WrongState, codeOf(retry(lotID, failed.ID)))

		actions, _, err := w.store.Actions(t.Context(), lotID, reservation.Page{Limit: 3})
		require.NoError(t, err)
		for _, action := range actions[:2] {
			require.Equal(t, reservation.Action{At: action.At, Operator: "oscar", Kind: "retry_refund", Target: r.ID, Detail: failed.ID}, action)
		}
		require.Equal(t, "refund", actions[2].Kind)
		w.giveBack(r, 100) // the lot's own log goes on
		w.balance()
	})
}

func TestARefundCanFailAfterItSucceeded(t *testing.T) {
	each(t, remoteProviders, func(t *testing.T, w *world) {
		far := w.far.(remote)
		r, id := w.book("A-1")
		w.giveBack(r, price)
		w.work()
		succeeded := far.RefundNotice(id)
		far.SetRefunds(id, "failed")
		require.Equal(t, http.StatusOK, w.send(far.RefundNotice(id)))
		require.Equal(t, http.StatusOK, w.send(succeeded))
		require.NoError(t, w.service.RetryRefund(t.Context(), lotID, w.onlyProblem("failed_refund", "card").ID, "olga"))
		w.balance()
	})
}

func TestARefusedRefundFailsAndAnUnansweredOneGoesOn(t *testing.T) {
	each(t, allProviders, func(_ *testing.T, w *world) {
		r, _ := w.book("A-1")
		w.giveBack(r, 100)
		w.fail("refund")
		w.pass(16 * time.Minute)
		w.onlyProblem("stuck_refund", errDown.Error())
		w.before("refund", func(context.Context, string) error { return &payment.Refusal{Reason: "the charge is disputed"} })
		w.pass(time.Minute)
		w.onlyProblem("failed_refund", "the charge is disputed")
	})
}

func TestNodesShareTheJobsAndASlowOneStallsNoOther(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		const refunds = 40
		slow, slowID := w.book("A-1")
		quick, quickID := w.book("A-2")
		release := make(chan struct{})
		w.before("refund", func(_ context.Context, id string) error {
			if id == slowID {
				select {
				case <-release:
				case <-t.Context().Done():
				}
			}
			return nil
		})
		w.giveBack(slow, 1)
		for range refunds {
			w.giveBack(quick, 1)
		}
		for range 3 {
			w.run(w.newService(nil))
		}
		require.Eventually(t, func() bool { return w.entry(quickID).Refunded == refunds }, patience, 10*time.Millisecond)
		require.Zero(t, w.entry(slowID).Refunded)
		close(release)
		require.Eventually(t, func() bool { return w.entry(slowID).Refunded == 1 }, patience, 10*time.Millisecond)
		require.Equal(t, refunds+1, w.count("refund"))
	})
}
