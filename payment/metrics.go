package payment

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	calls    *prometheus.HistogramVec
	webhooks *prometheus.CounterVec
	problems *prometheus.GaugeVec
}

func newMetrics(registerer prometheus.Registerer) metrics {
	factory := promauto.With(registerer)
	return metrics{
		calls: factory.NewHistogramVec(prometheus.HistogramOpts{
			Name: "parklock_payment_call_seconds",
			Help: "Calls to the payment provider, by call and result.",
		}, []string{"call", "result"}),
		webhooks: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "parklock_payment_webhooks_total",
			Help: "Webhooks from the payment provider, by result.",
		}, []string{"result"}),
		problems: factory.NewGaugeVec(prometheus.GaugeOpts{
			Name: "parklock_payment_problems",
			Help: "Payments and refunds in the whole deployment that need an operator, by kind.",
		}, []string{"kind"}),
	}
}
