package payment

import (
	"context"
	"errors"
	"time"
)

// call bounds and measures one call to the provider.
func call[In, Out any](ctx context.Context, s *Service, name string, method func(context.Context, In) (Out, error), in In) (Out, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	start := time.Now()
	out, err := method(ctx, in)
	result := "ok"
	if _, refused := errors.AsType[*Refusal](err); refused {
		result = "refused"
	} else if err != nil {
		result = "error"
	}
	s.metrics.calls.WithLabelValues(name, result).Observe(time.Since(start).Seconds())
	return out, err
}
