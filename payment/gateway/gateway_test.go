package gateway

import (
	"context"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parklock/payment"
	"parklock/payment/internal/fake"
	"parklock/reservation"
)

func servedBy(t *testing.T, handler http.HandlerFunc) *Provider {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	provider, err := New(Options{URL: server.URL + "/parklock?token=hunter2", Secret: fake.GatewaySecret})
	require.NoError(t, err)
	return provider
}

func answer(w http.ResponseWriter, id string, at time.Time, body string) {
	maps.Copy(w.Header(), fake.NewGateway().Sign(id, at, []byte(body)))
	_, _ = io.WriteString(w, body)
}

func TestNewNamesWhatIsWrong(t *testing.T) {
	const url = "http://127.0.0.1:1"
	for options, flag := range map[Options]string{
		{Secret: fake.GatewaySecret}:                     "--gateway-url",
		{URL: "127.0.0.1:1", Secret: fake.GatewaySecret}: "--gateway-url",
		{URL: url}:                                  "--gateway-secret",
		{URL: url, Secret: "whsec_"}:                "--gateway-secret",
		{URL: url, Secret: "c2hvcnQ="}:              "--gateway-secret",
		{URL: url, Secret: strings.Repeat("!", 40)}: "--gateway-secret",
	} {
		_, err := New(options)
		require.ErrorContains(t, err, flag)
	}
}

func TestRequestsAreAsDocumented(t *testing.T) {
	requests := make(chan string, 1)
	provider := servedBy(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		requests <- string(body)
		answer(w, r.Header.Get("Webhook-Id"), time.Now(), `{"qr":"weixin://pay","payable_until":"2030-01-01T18:00:00+08:00"}`)
	})
	deadline := time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC)
	session, err := provider.Create(t.Context(), payment.Order{
		Payment: "mall_R_1", Amount: 600, Currency: "CNY", Origin: "https://park.example", ReturnPath: "/exit/mall",
		Deadline: reservation.At(deadline),
	})
	require.NoError(t, err)
	require.Equal(t, payment.Session{QR: "weixin://pay", PayableUntil: reservation.At(deadline.Add(time.Hour))}, session)
	require.JSONEq(t, `{"type":"payment.create","data":{"payment":"mall_R_1","lot":"mall","amount":600,"currency":"CNY",
		"deadline":"2030-01-01T09:00:00Z","return_url":"https://park.example/exit/mall"}}`, <-requests)

	_, err = provider.Refund(t.Context(), payment.RefundOrder{Key: "mall_R_1_1", Payment: "mall_R_1", Charge: "c", Amount: 1, Currency: "CNY"})
	require.NoError(t, err)
	require.JSONEq(t, `{"type":"payment.refund","data":{"refund":"mall_R_1_1","payment":"mall_R_1","charge":"c","amount":1,"currency":"CNY"}}`, <-requests)
}

func TestOnlyAnAnswerSignedForItsRequestCounts(t *testing.T) {
	const paid = `{"status":"paid","amount":600,"currency":"CNY"}`
	for want, respond := range map[string]func(w http.ResponseWriter, id string){
		"missing required headers": func(w http.ResponseWriter, id string) {
			w.Header().Set("Webhook-Id", id)
			_, _ = io.WriteString(w, paid)
		},
		"no matching signature": func(w http.ResponseWriter, id string) {
			answer(w, id, time.Now(), paid)
			_, _ = io.WriteString(w, " ")
		},
		"must be the request's": func(w http.ResponseWriter, _ string) { answer(w, "msg_earlier", time.Now(), paid) },
		"too old":               func(w http.ResponseWriter, id string) { answer(w, id, time.Now().Add(-time.Hour), paid) },
		"over 65536 bytes":      func(w http.ResponseWriter, id string) { answer(w, id, time.Now(), paid+strings.Repeat(" ", 1<<16)) },
		"status 307": func(w http.ResponseWriter, _ string) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(http.StatusTemporaryRedirect)
		},
	} {
		provider := servedBy(t, func(w http.ResponseWriter, r *http.Request) { respond(w, r.Header.Get("Webhook-Id")) })
		outcome, err := provider.Query(t.Context(), payment.Attempt{Payment: "p"})
		require.ErrorContains(t, err, want)
		require.Zero(t, outcome)
	}
}

func TestACallEndsWithItsContextAndHidesTheURL(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	provider := servedBy(t, func(http.ResponseWriter, *http.Request) {
		cancel()
		<-t.Context().Done()
	})
	_, err := provider.Close(ctx, payment.Attempt{Payment: "p"})
	require.ErrorIs(t, err, context.Canceled)
	require.NotContains(t, err.Error(), "hunter2")
}

func TestOurOwnRequestIsNoCallback(t *testing.T) {
	body := []byte(`{"type":"payment.create","data":{"payment":"p","amount":600,"currency":"CNY"}}`)
	_, err := servedBy(t, http.NotFound).Webhook(fake.NewGateway().Sign("msg_1", time.Now(), body), body)
	require.ErrorContains(t, err, "type must be")
}
