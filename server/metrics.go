package server

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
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
