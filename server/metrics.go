package server

import (
	"errors"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"parklock/reservation"
)

type metrics struct {
	requests    *prometheus.CounterVec
	connections *prometheus.GaugeVec
	closes      *prometheus.CounterVec
}

func newMetrics(registerer prometheus.Registerer) *metrics {
	factory := promauto.With(registerer)
	return &metrics{
		requests: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "parklock_requests_total", Help: "Requests by op, or by route, and by outcome: ok or an error code.",
		}, []string{"op", "code"}),
		connections: factory.NewGaugeVec(prometheus.GaugeOpts{
			Name: "parklock_connections", Help: "Open connections by transport: websocket or sse.",
		}, []string{"transport"}),
		closes: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "parklock_socket_closes_total", Help: "WebSockets that the server closed, by close code.",
		}, []string{"code"}),
	}
}

// outcome counts a request, and returns what its caller may be told: nil, or a
// refusal. The detail of any other failure goes only to the log.
func (s *Server) outcome(op string, err error) *reservation.Error {
	if err == nil {
		s.metrics.requests.WithLabelValues(op, "ok").Inc()
		return nil
	}
	refusal := reservation.AsError(err)
	if !errors.Is(err, refusal) {
		s.failureLog.Do(func() { s.options.Logger.Error("request failed", "op", op, "error", err) })
	}
	s.metrics.requests.WithLabelValues(op, string(refusal.Code)).Inc()
	return refusal
}
