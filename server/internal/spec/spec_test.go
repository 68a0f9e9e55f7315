package spec_test

import (
	"context"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/require"

	"parklock/hub"
	"parklock/payment"
	"parklock/payment/sandbox"
	"parklock/reservation"
	"parklock/reservation/sqlstore/sqltest"
	"parklock/server"
	"parklock/server/internal/spec"
)

// The tests in cmd/internal/e2e check the documents against real traffic.

func TestOpenAPIHasExactlyTheServersRoutes(t *testing.T) {
	document, err := openapi3.NewLoader().LoadFromData(spec.OpenAPI())
	require.NoError(t, err)
	require.NoError(t, document.Validate(t.Context()))

	// Package payment routes these itself.
	const mounted = "/v1/payments/"
	var described, served []string
	for path, item := range document.Paths.Map() {
		for method := range item.Operations() {
			if !strings.HasPrefix(path, mounted) {
				described = append(described, method+" "+path)
			}
		}
	}
	parameter := regexp.MustCompile(`:(\w+)`)
	for _, route := range registeredRoutes(t) {
		if route.Path != mounted+"*" {
			method := strings.Replace(route.Method, http.MethodHead, http.MethodGet, 1)
			served = append(served, method+" "+parameter.ReplaceAllString(route.Path, "{$1}"))
		}
	}
	slices.Sort(served)
	require.ElementsMatch(t, slices.Compact(served), described)
}

// registeredRoutes reaches the router through a request's context, so that the
// server need not export it.
func registeredRoutes(t *testing.T) []*echo.Route {
	store, handler := sqltest.SQLite(t), make(chan http.Handler, 1)
	lots := reservation.NewLots(store, reservation.Options{})
	defer lots.Close()
	s, err := server.New(server.Options{
		Router: lots, Records: store, Settings: store, Hub: hub.New(hub.Options{}), Secret: []byte(strings.Repeat("s", 32)),
		Payments: payment.New(payment.Options{Provider: sandbox.New(store.Reader(), store.Writer())}),
		Ready: func(ctx context.Context) error {
			handler <- ctx.Value(http.ServerContextKey).(*http.Server).Handler
			return nil
		},
	})
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	stopped := make(chan error, 1)
	go func() { stopped <- s.Serve(listener) }()

	response, err := http.Get("http://" + listener.Addr().String() + "/readyz")
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	require.Equal(t, http.StatusOK, response.StatusCode)
	require.NoError(t, s.Shutdown(t.Context()))
	require.NoError(t, <-stopped)
	return (<-handler).(*echo.Echo).Routes()
}
