package faults

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"parklock/cmd/parkbench/internal/faults/site"
	"parklock/cmd/parkbench/internal/faults/verdict"
	"parklock/reservation"
)

const (
	// faultsPerRound keeps the histories short, and a violation close to its cause.
	faultsPerRound = 5
	driverCount    = 12
	busyLots       = 3
	slotsPerLot    = 16
	holdSeconds    = 2
	maxListed      = 20
)

// round is some faults on fresh lots, and then a verdict on those lots.
type round struct {
	*trial
	random *rand.Rand // for the goroutine that injects
	lots   []string
	// quietLot has no traffic but the duels, and holds that last.
	quietLot string
	duels    int
	// clockOffset is the largest that any node has had.
	clockOffset time.Duration

	drivers  []*driver
	watchers []*watcher
	keys     atomic.Int64
	stopping atomic.Bool
	trips    sync.WaitGroup

	mu         sync.Mutex
	history    verdict.History
	webhooks   []string // the paths of the checkouts that were paid
	violations []verdict.Violation
}

func (t *trial) mixed(ctx context.Context) error {
	if len(t.Only) > 0 {
		return t.campaign(ctx, t.Faults, faultsNamed(t.Only...))
	}
	return t.campaign(ctx, t.Faults, allFaults)
}

func (t *trial) takeover(ctx context.Context) error {
	return t.campaign(ctx, 30, faultsNamed("kill", "freeze", "freeze-in-transaction"))
}

// campaign deals the faults from shuffled decks, so that each kind gets its share.
func (t *trial) campaign(ctx context.Context, count int, kinds []fault) error {
	random := rand.New(rand.NewPCG(t.Seed, 0))
	var plan []fault
	for len(plan) < count {
		for _, i := range random.Perm(len(kinds)) {
			plan = append(plan, kinds[i])
		}
	}
	number := 0
	for faults := range slices.Chunk(plan[:count], faultsPerRound) {
		number++
		violations, err := t.playRound(ctx, number, driverCount, faults)
		if len(violations) > 0 {
			err = errors.Join(err, fmt.Errorf("%d violations:\n%s", len(violations), list(violations)))
		}
		if err != nil {
			return fmt.Errorf("seed %d, round %d: %w", t.Seed, number, err)
		}
	}
	t.printf("%d faults, no violation (seed %d)", count, t.Seed)
	return nil
}

// withoutFence has no other traffic, whose damage would only slow the verdict down.
func (t *trial) withoutFence(ctx context.Context) error {
	const tries = 5 // the deposed owner may hear of its successor before it sells
	for number := 1; number <= tries; number++ {
		violations, err := t.playRound(ctx, number, 0, faultsNamed("duel"))
		if err != nil {
			return err
		}
		if strings.Contains(list(violations), verdict.DoubleSale) {
			t.printf("The checks found, as they must:\n%s", list(violations))
			return nil
		}
	}
	return errors.New("the checks found no double sale in a build without the fence")
}

func list(violations []verdict.Violation) string {
	var lines []string
	for _, v := range violations[:min(len(violations), maxListed)] {
		lines = append(lines, "  "+v.String())
	}
	return strings.Join(lines, "\n")
}

func (t *trial) playRound(ctx context.Context, number, drivers int, faults []fault) ([]verdict.Violation, error) {
	r := &round{
		trial: t, random: rand.New(rand.NewPCG(t.Seed, uint64(number))), quietLot: fmt.Sprintf("round%d-quiet", number),
		history: verdict.History{Endings: map[string]verdict.Span{}, PayKeys: map[string]int{}},
	}
	for i := range busyLots {
		r.lots = append(r.lots, fmt.Sprintf("round%d-%d", number, i))
	}
	for _, n := range t.Nodes {
		r.clockOffset = max(r.clockOffset, n.ClockOffset.Abs())
	}
	ctx, cancel := context.WithCancel(ctx)
	defer r.disconnect()
	defer r.trips.Wait()
	defer cancel()
	if err := r.setUp(ctx, drivers); err != nil {
		return nil, err
	}

	for _, f := range faults {
		site.Sleep(ctx, r.between(time.Second, 2*time.Second))
		t.printf("%s  round %d  %s", time.Now().Format(time.TimeOnly), number, f.name)
		if err := f.inject(r, ctx); err != nil {
			return nil, fmt.Errorf("%s: %w", f.name, err)
		}
		mended := time.Now()
		if err := r.awaitHealth(ctx); err != nil {
			return nil, fmt.Errorf("after %s: %w", f.name, err)
		}
		t.figures.since("all lots served after "+f.name, mended)
	}
	r.stopping.Store(true)
	r.trips.Wait()
	return r.judge(ctx)
}

func (r *round) allLots() []string { return append(slices.Clone(r.lots), r.quietLot) }

func (r *round) setUp(ctx context.Context, drivers int) error {
	for _, lot := range r.allLots() {
		seconds := holdSeconds
		if lot == r.quietLot {
			seconds = 3600
		}
		if err := r.createLot(ctx, lot, slotsPerLot, seconds); err != nil {
			return err
		}
	}
	for _, n := range r.Nodes {
		if err := r.addWatcher(ctx, n); err != nil {
			return err
		}
	}
	for range drivers {
		d, err := r.addDriver(ctx)
		if err != nil {
			return err
		}
		random := rand.New(rand.NewPCG(r.random.Uint64(), 0))
		r.trips.Go(func() { d.drive(ctx, random) })
	}
	return nil
}

func (r *round) disconnect() {
	for _, w := range r.watchers {
		w.client.Close()
	}
	for _, d := range r.drivers {
		for _, l := range d.listeners {
			l.client.Close()
		}
	}
}

func (r *round) awaitHealth(ctx context.Context) error {
	for _, n := range r.Nodes {
		if err := n.Crashed(); err != nil {
			return err
		}
		for _, lot := range r.allLots() {
			if err := r.awaitService(ctx, n, lot); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *round) between(least, most time.Duration) time.Duration {
	return least + time.Duration(r.random.Int64N(int64(most-least)))
}

// record edits the history.
func (r *round) record(edit func(*verdict.History)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	edit(&r.history)
}

func (r *round) shown(shown reservation.Reservation) {
	// A driver also hears about the lots of earlier rounds.
	if shown.Lot == r.quietLot || slices.Contains(r.lots, shown.Lot) {
		r.record(func(h *verdict.History) { h.Shown = append(h.Shown, shown) })
	}
}

// broken notes a violation that one client can see by itself.
func (r *round) broken(promise int, format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.violations = append(r.violations, verdict.Violation{Promise: promise, Detail: fmt.Sprintf(format, args...)})
}
