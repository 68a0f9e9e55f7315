package site

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Patience is how long anything may take that must happen in the end. It is
// long, so that no verdict depends on the speed of the machine.
const Patience = 2 * time.Minute

type finalError struct{ error }

// Final marks an error on which [Await] gives up at once.
func Final(err error) error { return finalError{err} }

// Await repeats try until it succeeds, or Patience runs out.
func Await(ctx context.Context, what string, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	for {
		err := try(ctx)
		if err == nil {
			return nil
		}
		if errors.As(err, new(finalError)) || !Sleep(ctx, 25*time.Millisecond) {
			return fmt.Errorf("waiting for %s: %w", what, err)
		}
	}
}

// Sleep reports whether the time passed before ctx ended.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
