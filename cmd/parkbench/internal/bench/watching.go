package bench

import (
	"context"
	"errors"

	"parklock/cmd/parkbench/internal/load"
)

func (b *bench) busyFanOut(ctx context.Context) error { return b.fanOut(ctx, 1000, 1.0/3) }

func (b *bench) quietFanOut(ctx context.Context) error { return b.fanOut(ctx, 100, 1) }

func (b *bench) fanOut(ctx context.Context, changesPerSecond int, target float64) error {
	t, err := b.compare(ctx, b.Runs, []contestant{onSQLite, centrifuge, merged}, func(ctx context.Context, who contestant) (figures, error) {
		return b.withServer(ctx, who, b.size(usualSlots), func(s *server) (figures, error) {
			// A driver asks twice a second, so no change of a slot hides the one before it.
			plan := load.Plan{Drivers: b.size(changesPerSecond / 2), Pick: load.OwnSlot}
			return s.paceWatched(ctx, plan, b.size(5000), max(20, b.size(changesPerSecond)), b.seconds(3))
		})
	})
	if err != nil {
		return err
	}
	b.print(t, writes, refusals, shed, failed, p99, serverLoad)
	b.atMost("server CPU, against Centrifuge", t.ratio(serverLoad, onSQLite, centrifuge), target)
	b.atMost("server CPU, against Centrifuge with merged frames", t.ratio(serverLoad, onSQLite, merged), 1)
	return nil
}

func (b *bench) idle(ctx context.Context) error {
	const each, total figure = "KiB/watcher", "MiB in all"
	watchers := b.size(15_000)
	t, err := b.compare(ctx, b.Runs, []contestant{onSQLite, centrifuge}, func(ctx context.Context, who contestant) (figures, error) {
		return b.withServer(ctx, who, b.size(200), func(s *server) (figures, error) {
			before, beforeErr := s.meter().residentBytes()
			audience, err := s.watch(ctx, watchers)
			if err != nil {
				return nil, err
			}
			err = errors.Join(pause(ctx, b.seconds(1.5)), audience.CatchUp(s.lot))
			after, afterErr := s.meter().residentBytes()
			return figures{each: (after - before) / 1024 / float64(watchers), total: after / mebibyte}, errors.Join(beforeErr, err, afterErr)
		})
	})
	if err != nil {
		return err
	}
	b.print(t, each, total)
	b.atMost("resident memory for a watcher, against Centrifuge", t.ratio(each, onSQLite, centrifuge), 1)
	return nil
}
