package timeout

import (
	"context"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/time/rate"
)

// kind is a class of failure, and a label of the error counter.
type kind string

const (
	kindGroup      kind = "group"
	kindProduce    kind = "produce"
	kindFetch      kind = "fetch"
	kindCommit     kind = "commit"
	kindOutbox     kind = "outbox"
	kindLotDown    kind = "lot_down"
	kindAbandoned  kind = "abandoned"
	kindUnknownLot kind = "unknown_lot"
	kindMalformed  kind = "malformed"
)

var messages = map[kind]string{
	kindGroup:      "cannot join the Kafka consumer group; retrying, while lots sweep their own holds",
	kindProduce:    "cannot write timeouts to Kafka; retrying",
	kindFetch:      "cannot read timeouts from Kafka; retrying",
	kindCommit:     "cannot commit Kafka offsets; retrying",
	kindOutbox:     "cannot read or clear the timeout outbox; retrying",
	kindLotDown:    "a lot did not take its timeouts; retrying",
	kindAbandoned:  "a lot stayed down; its timeouts are left to its sweeper",
	kindUnknownLot: "passed over timeouts of an unknown lot",
	kindMalformed:  "passed over a malformed timeout record",
}

// monitor counts every failure, and logs each kind at most once a minute.
type monitor struct {
	logger *slog.Logger
	errors *prometheus.CounterVec
	quiet  map[kind]*rate.Sometimes
}

func newMonitor(q *Queue) *monitor {
	metrics := promauto.With(q.options.Metrics)
	metrics.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "parklock_timeout_outbox_age_seconds",
		Help: "Time since the relay found outbox rows that it has not yet drained.",
	}, func() float64 { return q.outboxAge().Seconds() })
	metrics.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "parklock_timeout_overdue_seconds",
		Help: "Time since the deadline of the oldest record that this node has fetched and not finished.",
	}, func() float64 { return q.overdue().Seconds() })
	metrics.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "parklock_timeout_joined",
		Help: "1 while this node is a member of the consumer group.",
	}, func() float64 {
		if q.cursors.Load() == nil {
			return 0
		}
		return 1
	})
	m := &monitor{
		logger: q.options.Logger,
		quiet:  map[kind]*rate.Sometimes{},
		errors: metrics.NewCounterVec(prometheus.CounterOpts{
			Name: "parklock_timeout_errors_total",
			Help: "Failures on a timeout's way from the outbox to its lot.",
		}, []string{"kind"}),
	}
	for k := range messages {
		m.quiet[k] = &rate.Sometimes{Interval: time.Minute}
		m.errors.WithLabelValues(string(k))
	}
	return m
}

// failed notes an error, unless the end of ctx explains it.
func (m *monitor) failed(ctx context.Context, k kind, err error) {
	if ctx.Err() != nil {
		return
	}
	m.errors.WithLabelValues(string(k)).Inc()
	m.quiet[k].Do(func() { m.logger.Warn(messages[k], "error", err) })
}

func (q *Queue) outboxAge() time.Duration {
	since := q.outboxSince.Load()
	if since == 0 {
		return 0
	}
	return millis(max(0, q.now()-since))
}

func (q *Queue) overdue() time.Duration {
	now := q.now()
	earliest := now
	if cursors := q.cursors.Load(); cursors != nil {
		for _, c := range *cursors {
			earliest = min(earliest, c.earliestDue())
		}
	}
	return millis(now - earliest)
}
