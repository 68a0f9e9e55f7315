package faults

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"parklock/cmd/parkbench/internal/faults/site"
	"parklock/reservation"
	"parklock/server/client"
	"parklock/server/token"
)

// dial connects a client with the default backoff to the i-th node, and lets it fall back on the others.
func (t *trial) dial(ctx context.Context, i int, options client.Options) (*client.Client, error) {
	first := t.Nodes[i%len(t.Nodes)]
	for _, n := range t.Others(first) {
		options.Alternates = append(options.Alternates, n.URL)
	}
	return client.Dial(ctx, first.URL, options)
}

func (t *trial) rollingRestart(ctx context.Context) error {
	const lots, laps = 6, 2
	for i := range lots {
		if err := t.createLot(ctx, fmt.Sprint("rolling-", i), driverCount, 3600); err != nil {
			return err
		}
	}
	var done atomic.Bool
	all, failed := errgroup.WithContext(ctx)
	for i := range driverCount {
		all.Go(func() error {
			c, err := t.dial(failed, i, client.Options{Token: t.Token(token.Driver, fmt.Sprint("driver-", i))})
			if err != nil {
				return err
			}
			defer c.Close()
			for trip := i; !done.Load() && site.Sleep(failed, 50*time.Millisecond); trip++ {
				if err := t.holdAndCancel(failed, c, fmt.Sprint("rolling-", trip%lots), slotName(i)); err != nil {
					return fmt.Errorf("a request failed: %w", err)
				}
			}
			return nil
		})
	}
	all.Go(func() error {
		defer done.Store(true)
		for i := 0; i < laps*len(t.Nodes) && site.Sleep(failed, 3*time.Second); i++ {
			n := t.Nodes[i%len(t.Nodes)]
			if err := n.Terminate(failed); err != nil {
				return err
			}
			if err := n.Start(failed); err != nil {
				return err
			}
			t.figures.count("restarts", 1)
		}
		return failed.Err()
	})
	if err := all.Wait(); err != nil {
		return err
	}
	t.printf("No request failed.")
	return t.Audit(ctx)
}

// holdAndCancel uses a slot of the driver's own, so that any refusal is a failure.
func (t *trial) holdAndCancel(ctx context.Context, c *client.Client, lot, slot string) error {
	began := time.Now()
	held, err := c.Hold(ctx, client.Request{Lot: lot, Slot: slot, Minutes: stayMinutes})
	if err != nil {
		return err
	}
	t.figures.since("requests", began)
	defer t.figures.since("requests", time.Now())
	_, _, err = c.Cancel(ctx, held.ID)
	return err
}

func (t *trial) limits(ctx context.Context) error {
	const changes = 12
	for i := range changes {
		through, want := t.Nodes[i%len(t.Nodes)], 100+i
		site.Sleep(ctx, time.Duration(i)*90*time.Millisecond) // or each change would meet the nodes' polls in the same phase
		began := time.Now()
		if err := t.put(ctx, through, "/v1/limits", map[string]int{"driver_per_second": want}); err != nil {
			return err
		}
		if err := t.awaitLimit(ctx, "driver_per_second", want); err != nil {
			return err
		}
		t.figures.since("limits in force on every node", began)
	}
	return nil
}

func (t *trial) awaitLimit(ctx context.Context, name string, want int) error {
	return site.Await(ctx, "the new limits", func(ctx context.Context) error {
		for _, n := range t.Nodes {
			var limits map[string]int
			if err := t.Operator(n).Do(ctx, http.MethodGet, "/v1/limits", nil, &limits); err != nil {
				return err
			}
			if limits[name] != want {
				return fmt.Errorf("%s has %s at %d", n.Name, name, limits[name])
			}
		}
		return nil
	})
}

// crowd counts a client as back once it shows a change that was made after the cut.
func (t *trial) crowd(ctx context.Context) error {
	const lot = "crowd"
	if err := t.createLot(ctx, lot, 200, 3600); err != nil {
		return err
	}
	clients, views := make([]*client.Client, t.Crowd), make([]*client.View, t.Crowd)
	defer func() {
		for _, c := range clients {
			if c != nil {
				c.Close()
			}
		}
	}()
	joins, failed := errgroup.WithContext(ctx)
	joins.SetLimit(16)
	for i := range clients {
		joins.Go(func() (err error) {
			if clients[i], err = t.dial(failed, i, client.Options{Token: t.Token(token.Driver, fmt.Sprint("driver-", i))}); err == nil {
				views[i], err = clients[i].Watch(failed, lot)
			}
			return err
		})
	}
	if err := joins.Wait(); err != nil {
		return err
	}

	cut := time.Now()
	for _, n := range t.Nodes {
		n.Kill()
	}
	if err := t.StartAll(ctx); err != nil {
		return err
	}
	t.figures.since("nodes ready again, from the cut", cut)
	if _, err := clients[0].Hold(ctx, client.Request{Lot: lot, Slot: slotName(0), Minutes: stayMinutes}); err != nil {
		return err
	}
	back := 0
	err := site.Await(ctx, "the clients", func(context.Context) error {
		for ; back < len(views); back++ {
			if slots, _, fresh := views[back].Slots(); !fresh || slots[slotName(0)] != reservation.SlotHeld {
				return errors.New("not all have a current map")
			}
		}
		return nil
	})
	t.figures.count("clients back with a current map", back)
	t.figures.since("last client back, from the cut", cut)
	return err
}
