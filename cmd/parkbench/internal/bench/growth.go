package bench

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"parklock/cmd/parkbench/internal/load"
)

const (
	holdCost     figure = "µs/write, named slot"
	pickCost     figure = "µs/write, best slot"
	deliveryCost figure = "ns/change/watcher"
	startTime    figure = "start-up ms"
	restCost     figure = "server cores at rest"
)

// world is how much a deployment stores. The bookings and the history are those of the busy lot.
type world struct{ lots, slots, bookings, history int }

func (b *bench) growth(ctx context.Context) error {
	small := world{lots: b.size(100), slots: b.size(usualSlots), bookings: b.size(2000), history: b.size(100_000)}
	old := small
	old.history *= 10
	large := world{10 * small.lots, 10 * small.slots, 10 * small.bookings, old.history}

	for _, who := range b.entered(bothModes) {
		t := &table{}
		_, err := b.withServer(ctx, who, small.slots, func(s *server) (figures, error) {
			var was world
			for _, step := range []struct {
				name contestant
				world
			}{{"small", small}, {"history x10", old}, {"all x10", large}} {
				b.progress(string(who), "storing "+string(step.name))
				f, err := s.growTo(ctx, was, step.world, step.world != old)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", step.name, err)
				}
				t.add(step.name, f)
				was = step.world
			}
			return nil, nil
		})
		if err != nil {
			return fmt.Errorf("%s: %w", who, err)
		}
		b.printf("%s, processor time of the server and its stores:\n", who)
		b.print(t, holdCost, pickCost, deliveryCost, startTime, resident, restCost)
		for _, cost := range []figure{holdCost, pickCost, deliveryCost} {
			b.atMost(string(cost)+", all x10 against small", t.ratio(cost, "all x10", "small"), 2)
		}
		b.atMost("start-up, history x10 against small", t.ratio(startTime, "history x10", "small"), flat)
		b.printf("\n")
	}
	return nil
}

func (s *server) growTo(ctx context.Context, was, w world, withCosts bool) (figures, error) {
	if err := s.stop(); err != nil {
		return nil, err
	}
	if err := s.seed(ctx, was, w); err != nil {
		return nil, err
	}
	s.slots = w.slots
	t, err := s.bench.compare(ctx, s.bench.Runs, []contestant{s.who}, func(ctx context.Context, _ contestant) (figures, error) {
		if err := s.stop(); err != nil {
			return nil, err
		}
		began := time.Now()
		node, err := s.storage.Serve(ctx, s.bench.Binary)
		if err != nil {
			return nil, err
		}
		s.Node = node
		f := figures{startTime: milliseconds(time.Since(began))}
		if !withCosts {
			return f, nil
		}
		atRest, restErr := s.rest(ctx)
		costs, err := s.costs(ctx)
		maps.Copy(f, atRest)
		maps.Copy(f, costs)
		return f, errors.Join(restErr, err)
	})
	if err != nil {
		return nil, err
	}
	return t.rows[s.who], nil
}

func (s *server) stop() error {
	s.disconnect()
	return s.Stop()
}

// rest gives what the lots cost while nobody asks for them.
func (s *server) rest(ctx context.Context) (figures, error) {
	length, server := s.bench.seconds(1), []meter{s.meter()}
	before, beforeErr := cpuSeconds(server)
	pauseErr := pause(ctx, length)
	after, afterErr := cpuSeconds(server)
	bytes, err := s.meter().residentBytes()
	if err := errors.Join(beforeErr, pauseErr, afterErr, err); err != nil {
		return nil, err
	}
	return figures{resident: bytes / mebibyte, restCost: (after[0] - before[0]) / length.Seconds()}, nil
}

// costs uses loads without refusals, whose share would change with the size of the lot.
func (s *server) costs(ctx context.Context) (figures, error) {
	b := s.bench
	watchers := b.size(1000)
	named, namedErr := s.flood(ctx, load.OwnSlot, b.seconds(0.3), b.seconds(1))
	namedErr = errors.Join(namedErr, s.cancelAll())
	best, bestErr := s.flood(ctx, load.BestSlot, b.seconds(0.1), b.seconds(1))
	bestErr = errors.Join(bestErr, s.cancelAll())
	watched, err := s.paceWatched(ctx, load.Plan{Drivers: b.size(500), Pick: load.OwnSlot}, watchers, b.size(1000), b.seconds(1))
	if err := errors.Join(namedErr, bestErr, err, s.cancelAll()); err != nil {
		return nil, err
	}
	perWrite := func(f figures) float64 { return (f[serverCost] + f[storeCost]) * f[replies] / f[writes] }
	return figures{holdCost: perWrite(named), pickCost: perWrite(best), deliveryCost: 1e3 * perWrite(watched) / float64(watchers)}, nil
}

// cancelAll leaves the lot as the last crowd found it.
func (s *server) cancelAll() error {
	if len(s.crowds) == 0 {
		return nil
	}
	return s.crowds[len(s.crowds)-1].Leave()
}
