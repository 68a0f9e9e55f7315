package faults

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"parklock/cmd/parkbench/internal/faults/site"
	"parklock/reservation"
	"parklock/server/client"
	"parklock/server/token"
)

const (
	nodeRate, clusterRate = 500, 1000
	offeredPerNode        = 1000
	// A bucket starts full, with a second's worth, so the start of a rush is not counted.
	warmUp, measured = 3 * time.Second, 6 * time.Second
	rateLot          = "rate"
)

func (t *trial) rate(ctx context.Context) error {
	if err := t.createLot(ctx, rateLot, 1, 3600); err != nil {
		return err
	}
	if err := t.put(ctx, t.Nodes[0], "/v1/limits", map[string]int{
		"driver_per_second": 0, "node_per_second": nodeRate, "cluster_holds_per_second": clusterRate,
	}); err != nil {
		return err
	}
	if err := t.awaitLimit(ctx, "node_per_second", nodeRate); err != nil {
		return err
	}
	if err := t.rush(ctx, "one node", nodeRate, t.Nodes[:1]); err != nil {
		return err
	}
	if err := t.rush(ctx, "three nodes", clusterRate, t.Nodes); err != nil {
		return err
	}
	for _, n := range t.Nodes {
		n.Wires[site.Redis].Cut()
	}
	return t.rush(ctx, "three nodes without Redis", clusterRate, t.Nodes)
}

// rush fails only if too much is admitted, which a slow machine cannot cause.
func (t *trial) rush(ctx context.Context, name string, limit int, nodes []*site.Node) error {
	const step = 20 * time.Millisecond
	var clients []*client.Client
	for _, n := range nodes {
		c, err := client.Dial(ctx, n.URL, client.Options{Token: t.Token(token.Driver, n.Name)})
		if err != nil {
			return err
		}
		defer c.Close()
		clients = append(clients, c)
	}

	var (
		admitted, offered, inAll atomic.Int64
		requests                 sync.WaitGroup
	)
	began := time.Now()
	for at := time.Duration(0); at < warmUp+measured && site.Sleep(ctx, at-time.Since(began)); at += step {
		for i := range len(clients) * offeredPerNode / int(time.Second/step) {
			requests.Go(func() {
				_, err := clients[i%len(clients)].Attempt(ctx, client.Request{Op: "hold", Lot: rateLot, Minutes: stayMinutes, Key: rand.Text()})
				reachedLot := err == nil || reservation.AsError(err).Code == reservation.LotFull
				if reachedLot {
					inAll.Add(1)
				}
				if at >= warmUp {
					offered.Add(1)
					if reachedLot {
						admitted.Add(1)
					}
				}
			})
		}
	}
	requests.Wait()
	seconds := (time.Since(began) - warmUp).Seconds()
	t.printf("  %s: %.0f holds a second offered, %.0f admitted, limit %d", name, float64(offered.Load())/seconds, float64(admitted.Load())/seconds, limit)
	// The full bucket, and each node's credit, may each add a second's worth.
	if most := int64(float64(limit) * (time.Since(began).Seconds() + 2)); inAll.Load() > most || inAll.Load() == 0 {
		return fmt.Errorf("%s admitted %d holds, but should admit 1 to %d", name, inAll.Load(), most)
	}
	return ctx.Err()
}
