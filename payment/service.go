// Package payment carries the lots' payments and refunds to a provider, and
// the provider's answers back.
//
// The lots decide what money buys. This package makes sure that they hear of
// all of it: each step is stored before it is taken, and each may be taken
// twice, so any node can pick the work up after a crash.
package payment

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"parklock/reservation"
)

const (
	callTimeout   = 8 * time.Second // for a provider's answer
	settleTimeout = 3 * time.Second // for a lot's answer
	maxCreates    = 64              // checkouts being opened at once
	maxTextBytes  = 500             // of an error or a reason that is stored
)

// Options say whom a Service works with.
type Options struct {
	Provider Provider
	Router   reservation.Router
	// Reader and Writer reach the database that the lots commit to.
	Reader, Writer *sqlx.DB

	// The rest is optional.
	Now     func() time.Time
	Logger  *slog.Logger
	Metrics prometheus.Registerer
}

// Service is safe for concurrent use, and every node of a deployment runs one.
type Service struct {
	provider Provider
	router   reservation.Router
	reader   *sqlx.DB
	writer   writer
	clock    func() time.Time
	log      *slog.Logger
	metrics  metrics

	queues   []queue
	creates  *semaphore.Weighted
	creating singleflight.Group
}

type writer interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	BeginTxx(ctx context.Context, options *sql.TxOptions) (*sqlx.Tx, error)
}

// New returns a Service. It does no I/O.
func New(options Options) *Service {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.Logger == nil {
		options.Logger = slog.Default()
	}
	s := &Service{
		provider: options.Provider,
		router:   options.Router,
		reader:   options.Reader,
		writer:   options.Writer,
		clock:    options.Now,
		log:      options.Logger.With("provider", options.Provider.Name()),
		metrics:  newMetrics(options.Metrics),
		creates:  semaphore.NewWeighted(maxCreates),
	}
	s.queues = []queue{
		newQueue("settle", s.dueEvents, s.retrySettle),
		newQueue("reconcile", s.dueChecks, s.check),
		newQueue("abandon", s.dueOrphans, s.abandon),
		newQueue("refund", s.dueRefunds, s.refund),
	}
	return s
}

// ProviderName is the name of the provider that takes new payments.
func (s *Service) ProviderName() string { return s.provider.Name() }

// Run does the stored jobs until ctx ends.
func (s *Service) Run(ctx context.Context) error {
	if err := s.recheckOpen(ctx); err != nil && ctx.Err() == nil {
		s.log.Warn("open payments will be checked at their usual times only", "error", err)
	}
	var loops sync.WaitGroup
	for _, q := range s.queues {
		loops.Go(func() { q.run(ctx, s.log) })
	}
	s.watchProblems(ctx)
	loops.Wait()
	return nil
}

// Wake says that there may be a job to do. It never blocks.
func (s *Service) Wake() {
	for _, q := range s.queues {
		select {
		case q.wake <- struct{}{}:
		default:
		}
	}
}

func (s *Service) now() reservation.Time { return reservation.At(s.clock()) }

// update runs one statement, and reports whether it changed a row.
func (s *Service) update(ctx context.Context, query string, args ...any) (bool, error) {
	result, err := s.writer.ExecContext(ctx, query, args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

// storeOnce inserts the row unless find has one already, and returns the one
// that is stored. A failed insert may have lost a race, so it looks again; that
// needs neither dialect's upsert nor either driver's error codes.
func storeOnce[Row any](ctx context.Context, w writer, row Row, insert string, find func() (Row, error)) (Row, error) {
	if stored, err := find(); !errors.Is(err, sql.ErrNoRows) {
		return stored, err
	}
	query, args, err := sqlx.Named(insert, row)
	if err != nil {
		return row, err
	}
	if _, err = w.ExecContext(ctx, query, args...); err != nil {
		if stored, findErr := find(); findErr == nil {
			return stored, nil
		}
	}
	return row, err
}

// clip makes text from outside fit its column.
func clip(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), maxTextBytes)], "")
}

func detailOf(err error) string {
	if err == nil {
		return ""
	}
	return clip(err.Error())
}
