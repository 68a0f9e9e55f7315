package payment

import (
	"context"
	"database/sql"
	"errors"
)

const (
	CallTimeout = callTimeout
	MaxCreates  = maxCreates
)

// Work does what Run does in one pass, a job at a time, and gives the jobs' errors.
func (s *Service) Work(ctx context.Context) (jobs int, err error) {
	for _, q := range s.queues {
		due, listErr := q.due(ctx)
		err = errors.Join(err, listErr)
		for _, j := range due {
			err = errors.Join(err, j.run(ctx))
		}
		jobs += len(due)
	}
	return jobs, err
}

func (s *Service) RecheckOpen(ctx context.Context) error   { return s.recheckOpen(ctx) }
func (s *Service) CountProblems(ctx context.Context) error { return s.countProblems(ctx) }

// AroundWrites has every statement that writes go through around.
func (s *Service) AroundWrites(around func(write func() error) error) {
	s.writer = wrappedWriter{s.writer, around}
}

type wrappedWriter struct {
	writer
	around func(func() error) error
}

func (w wrappedWriter) ExecContext(ctx context.Context, query string, args ...any) (result sql.Result, err error) {
	err = w.around(func() error {
		result, err = w.writer.ExecContext(ctx, query, args...)
		return err
	})
	return result, err
}
