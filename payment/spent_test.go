package payment_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parklock/payment"
	"parklock/payment/internal/fake"
	"parklock/reservation"
)

func TestACheckoutWhoseKeyIsSpentMakesWayForANewAttempt(t *testing.T) {
	each(t, []string{"stripe"}, func(t *testing.T, w *world) {
		w.far.(*fake.Stripe).BreakOnce()
		r := w.hold("A-1")
		p := w.attempt(r)
		for _, want := range []reservation.Code{reservation.Unavailable, reservation.WrongState} {
			_, err := w.checkout(p)
			require.Equal(t, want, codeOf(err))
		}
		w.pay(w.open(r))
		w.expect(r, "confirmed", "failed", "applied")
		w.balance()
	})
}

func TestARefundWhoseKeyIsSpentIsPaidOnce(t *testing.T) {
	// idle runs the jobs for a while, and leaves the refund's one problem.
	idle := func(w *world, minutes int, kind, detail string) payment.Problem {
		for range minutes {
			w.pass(time.Minute)
		}
		return w.onlyProblem(kind, detail)
	}
	giveUp := func(w *world) string { return idle(w, 30, "failed_refund", "dashboard").ID }
	retry := func(w *world, refund string) {
		require.NoError(w.t, w.service.RetryRefund(w.t.Context(), lotID, refund, "olga"))
		w.work()
	}
	t.Parallel()
	for name, then := range map[string]func(w *world, account *fake.Stripe, id string){
		"never made":       func(w *world, _ *fake.Stripe, _ string) { retry(w, giveUp(w)) },
		"made in the hour": func(_ *world, account *fake.Stripe, _ string) { account.RollForward() },
		"made later, with a webhook": func(w *world, account *fake.Stripe, id string) {
			giveUp(w)
			account.RollForward()
			require.Equal(w.t, http.StatusOK, w.send(account.RefundNotice(id)))
		},
		"made later, unannounced": func(w *world, account *fake.Stripe, _ string) {
			refund := giveUp(w)
			account.RollForward()
			retry(w, refund)
		},
		"made later, and sent back by the bank": func(w *world, account *fake.Stripe, id string) {
			refund := giveUp(w)
			account.RollForward()
			retry(w, refund)
			account.FailLastRefund(id)
			require.Equal(w.t, http.StatusOK, w.send(account.RefundNotice(id)))
			retry(w, w.onlyProblem("failed_refund", "card").ID)
		},
	} {
		t.Run(name, func(t *testing.T) {
			each(t, []string{"stripe"}, func(t *testing.T, w *world) {
				account := w.far.(*fake.Stripe)
				r, id := w.book("A-1")
				w.giveBack(r, 50) // another refund of the payment is not mistaken for it
				w.work()
				account.BreakOnce()
				w.giveBack(r, 100)
				idle(w, 60, "stuck_refund", "stripe answered 500")
				then(w, account, id)
				w.balance()
				require.EqualValues(t, 150, w.entry(id).Refunded)
			})
		})
	}
}
