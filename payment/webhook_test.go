package payment_test

import (
	"bytes"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parklock/payment/internal/fake"
	"parklock/reservation"
)

func TestWebhooksHaveOneEffectInAnyOrderOnAnyNode(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		r := w.hold("A-1")
		id := w.open(r)
		w.far.Decline(id)
		declined := w.far.Notice(id)
		w.far.Pay(id)
		paid := w.far.Notice(id)

		w.service = w.newService(nil)
		require.Equal(t, http.StatusOK, w.send(paid))
		w.expect(r, "confirmed", "applied")
		first := w.stored(r)
		for _, notice := range []fake.Notice{declined, paid, declined, paid} {
			require.Equal(t, http.StatusOK, w.send(notice))
			w.pass(time.Second)
		}
		require.Equal(t, first, w.stored(r))
		w.balance()
	})
}

func TestADeclineLeavesTheHoldForAnotherAttempt(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		r := w.hold("A-1")
		id := w.open(r)
		w.far.Decline(id)
		require.Equal(t, http.StatusOK, w.send(w.far.Notice(id)))
		w.expect(r, "held", "failed")
		w.pay(w.open(r))
		w.expect(r, "confirmed", "failed", "applied")
		w.balance()
	})
}

func TestBadWebhooksChangeNothing(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		r := w.hold("A-1")
		id := w.open(r)
		genuine := w.far.Claim(id, price, false)
		altered, unsigned, huge, misdirected := genuine, genuine, genuine, genuine
		altered.Body = append(bytes.Clone(genuine.Body), ' ')
		unsigned.Header = nil
		huge.Body = make([]byte, 256<<10+1)
		misdirected.Path = "/v1/payments/other/webhook"

		require.Equal(t, http.StatusBadRequest, w.send(w.far.Claim(id, price, true)))
		require.Equal(t, http.StatusBadRequest, w.send(altered))
		require.Equal(t, http.StatusBadRequest, w.send(unsigned))
		require.Equal(t, http.StatusBadRequest, w.send(w.far.Claim(id, 1<<60, false)))
		require.Equal(t, http.StatusRequestEntityTooLarge, w.send(huge))
		require.Equal(t, http.StatusNotFound, w.send(misdirected))
		w.pass(time.Minute)
		w.expect(r, "held", "open")
		w.balance()
	})
}

func TestAWebhookForAnUnknownPaymentIsAcknowledged(t *testing.T) {
	each(t, remoteProviders, func(t *testing.T, w *world) {
		r := w.hold("A-1")
		neverSent := w.attempt(r).ID
		for _, id := range []string{"elsewhere_1_1", neverSent} {
			require.Equal(t, http.StatusOK, w.send(w.far.Claim(id, price, false)))
		}
		w.expect(r, "held", "open")
		w.balance()
	})
}

func TestAWebhookIsAcknowledgedOnlyOnceItIsStored(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		r := w.hold("A-1")
		id := w.open(r)
		w.far.Pay(id)
		w.fail("sql")
		require.Equal(t, http.StatusServiceUnavailable, w.send(w.far.Notice(id)))
		w.expect(r, "held", "open")
	})
}

func TestAStoredWebhookReachesALotThatWasDown(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		r := w.hold("A-1")
		id := w.open(r)
		for _, step := range []string{"lot", "query", "close"} {
			w.fail(step)
		}
		w.pay(id)
		w.pass(3 * time.Minute)
		w.expect(r, "held", "open")
		require.Equal(t, id, w.onlyProblem("stuck_payment", "the money arrived").ID)

		w.mend("lot")
		w.restart()
		w.pass(30 * time.Second)
		w.expect(r, "confirmed", "applied")
		w.balance()
	})
}

func TestASecondPaymentIsRefunded(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		r := w.hold("A-1")
		first, second := w.open(r), w.open(r)
		w.pay(first)
		w.pay(second)
		w.work()
		w.expect(r, "confirmed", "applied", "returned")
		require.EqualValues(t, price, w.entry(second).Refunded)
		w.balance()
	})
}

func TestAWrongAmountOrCurrencyIsRefundedAsItCame(t *testing.T) {
	each(t, remoteProviders, func(t *testing.T, w *world) {
		r := w.hold("A-1")
		short, foreign := w.open(r), w.open(r)
		w.far.(remote).PayOther(short, price-1, "USD")
		w.far.(remote).PayOther(foreign, price, "JPY")
		require.Equal(t, http.StatusOK, w.send(w.far.Notice(short)))
		w.pass(time.Minute)
		w.expect(r, "held", "returned", "returned")
		require.EqualValues(t, price-1, w.entry(short).Refunded)
		w.balance()
	})
}

func TestALatePaymentIsReseatedOrRefunded(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		early, late := w.hold("A-1"), w.hold("A-2")
		first, second := w.open(early), w.open(late)
		w.pass(holdTime)
		w.book("A-1")
		w.pay(first)
		w.pay(second)
		w.expect(early, "confirmed", "applied")
		require.Equal(t, "A-2", w.stored(early).Slot)
		require.Equal(t, reservation.ReasonLatePayment, w.stored(early).Reason)
		w.expect(late, "expired", "returned")
		w.balance()
	})
}
