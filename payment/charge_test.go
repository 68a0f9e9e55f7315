package payment_test

import (
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parklock/payment"
	"parklock/payment/internal/fake"
)

func TestAReportWithoutAChargeAgreesWithOneThatHasIt(t *testing.T) {
	each(t, []string{"gateway"}, func(t *testing.T, w *world) {
		var log strings.Builder
		w.service = payment.New(payment.Options{
			Provider: w.provider, Router: w.lots, Reader: w.store.Reader(), Writer: w.store.Writer(), Now: w.now,
			Logger: slog.New(slog.NewTextHandler(&log, nil)),
		})
		far := w.far.(*fake.Gateway)
		id := w.open(w.hold("A-1"))
		far.Pay(id)
		for _, notice := range []fake.Notice{far.NoticeWithoutCharge(id), far.Notice(id), far.NoticeWithoutCharge(id)} {
			require.Equal(t, http.StatusOK, w.send(notice))
		}
		require.Empty(t, log.String())
		var charge string
		require.NoError(t, w.store.Reader().Get(&charge, `SELECT charge FROM payment_events WHERE payment = ?`, id))
		require.Equal(t, "charge-"+id, charge)

		w.send(far.Claim(id, price+1, false))
		require.Contains(t, log.String(), "two different charges")
	})
}

func TestARefundAsksForTheChargeThatTheCallbackLeftOut(t *testing.T) {
	each(t, []string{"gateway"}, func(t *testing.T, w *world) {
		r := w.hold("A-1")
		id := w.open(r)
		w.far.Pay(id)
		require.Equal(t, http.StatusOK, w.send(w.far.(*fake.Gateway).NoticeWithoutCharge(id)))
		w.giveBack(r, 100)
		w.balance()
		require.EqualValues(t, 100, w.entry(id).Refunded)
	})
}
