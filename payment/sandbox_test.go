package payment_test

import (
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parklock/payment"
	"parklock/reservation"
)

var sandboxOnly = []string{"sandbox"}

func (w *world) browse(method, url, body string, header ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, url, strings.NewReader(body))
	if len(header) > 0 {
		request.Header.Set(header[0], header[1])
	}
	return serve(w.service.Handler(), request)
}

func (w *world) sandboxURL(r *reservation.Reservation) string {
	checkout, err := w.checkout(w.attempt(r))
	require.NoError(w.t, err)
	require.Regexp(w.t, `^`+origin+`/v1/payments/sandbox/[A-Z2-7]{26}$`, checkout.URL)
	return checkout.URL
}

func TestTheSandboxTakesAScriptsPayment(t *testing.T) {
	each(t, sandboxOnly, func(t *testing.T, w *world) {
		r := w.hold("A-1")
		url := w.sandboxURL(r)
		ledger := func() string { return w.browse("GET", url, "", "Accept", "application/json").Body.String() }
		require.JSONEq(t, `{"paid":0,"refunded":0}`, ledger())

		w.do(reservation.Cancel{Driver: r.Driver, Reservation: r.ID})
		w.work()
		w.restart()
		for _, outcome := range []string{"paid", "paid", "declined"} {
			response := w.browse("POST", url, `{"outcome":"`+outcome+`"}`, "Content-Type", "application/x-www-form-urlencoded")
			require.JSONEq(t, `{"paid":600,"refunded":0}`, response.Body.String())
			w.expect(r, "cancelled", "returned")
		}
		w.run(w.service)
		require.Eventually(t, func() bool { return strings.Contains(ledger(), `"refunded":600`) }, patience, 10*time.Millisecond)
	})
}

func TestTheSandboxRefusesBadRequests(t *testing.T) {
	each(t, sandboxOnly, func(t *testing.T, w *world) {
		r := w.hold("A-1")
		url := w.sandboxURL(r)
		for body, want := range map[string]string{
			"": "outcome", "{": "outcome", `{"outcome":1}`: "outcome", `{"outcome":"closed"}`: "outcome", strings.Repeat(" ", 2000): "1024 bytes",
		} {
			response := w.browse("POST", url, body)
			require.Equal(t, http.StatusBadRequest, response.Code)
			require.Contains(t, response.Body.String(), want)
		}
		id := w.stored(r).Payments[0].ID
		require.Equal(t, http.StatusNotFound, w.browse("POST", "/v1/payments/sandbox/"+id, `{"outcome":"paid"}`).Code)
		require.Equal(t, http.StatusMethodNotAllowed, w.browse("PUT", url, `{"outcome":"paid"}`).Code)
		_, err := w.provider.Refund(t.Context(), payment.RefundOrder{Key: "k", Payment: id, Amount: 1})
		require.ErrorAs(t, err, new(*payment.Refusal))

		w.store.Writer().MustExec(`UPDATE sandbox_checkouts SET payable_until = 1`)
		require.Equal(t, http.StatusConflict, w.browse("POST", url, `{"outcome":"paid"}`).Code)
		require.NotContains(t, w.browse("GET", url, "").Body.String(), "<button")
		w.expect(r, "held", "open")
	})
}

func TestTheSandboxPageTakesABrowsersPayment(t *testing.T) {
	each(t, sandboxOnly, func(t *testing.T, w *world) {
		r := w.hold("A-1")
		url := w.sandboxURL(r)
		page := w.browse("GET", url, "")
		for _, text := range []string{"Test payment", "$6.00", ">Pay</button>", ">Decline</button>"} {
			require.Contains(t, page.Body.String(), text)
		}
		style := sha256.Sum256(regexp.MustCompile(`(?s)<style>(.*)</style>`).FindSubmatch(page.Body.Bytes())[1])
		require.Contains(t, page.Header().Get("Content-Security-Policy"),
			"default-src 'none'; style-src 'sha256-"+base64.StdEncoding.EncodeToString(style[:])+"'")
		require.Contains(t, w.browse("GET", url, "", "Accept-Language", "zh-CN,zh;q=0.9,en;q=0.8").Body.String(), "测试支付")
		require.Contains(t, w.browse("GET", url, "", "Accept-Language", "de").Body.String(), "Test payment")

		response := w.browse("POST", url, "outcome=paid")
		require.Equal(t, http.StatusSeeOther, response.Code)
		require.Equal(t, origin+"/?reservation="+r.ID, response.Header().Get("Location"))
		w.expect(r, "confirmed", "applied")
		require.NotContains(t, w.browse("GET", url, "").Body.String(), "<button")

		for currency, want := range map[string]string{"JPY": "¥600<", "KRW": "₩600<", "KWD": "0.600<"} {
			w.store.Writer().MustExec(`UPDATE sandbox_checkouts SET currency = ?`, currency)
			require.Contains(t, w.browse("GET", url, "").Body.String(), want)
		}
	})
}
