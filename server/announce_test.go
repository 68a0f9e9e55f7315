package server_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parklock/reservation"
	"parklock/server"
	"parklock/server/client"
)

// farRecords has a lot "far", of which the hub has not heard, and is slow to find it.
type farRecords struct {
	reservation.Records
	underWay atomic.Int32
	crowded  atomic.Bool
}

func (r *farRecords) Config(ctx context.Context, lot string) (*reservation.Config, int64, error) {
	if lot != "far" {
		return r.Records.Config(ctx, lot)
	}
	if r.underWay.Add(1) > 2 {
		r.crowded.Store(true)
	}
	defer r.underWay.Add(-1)
	time.Sleep(20 * time.Millisecond)
	return reservation.DefaultConfig(), 1, nil
}

func TestACrowdForAnUnheardLotLeavesSQLConnectionsFree(t *testing.T) {
	records := &farRecords{}
	n := start(t, func(o *server.Options) { records.Records, o.Records = o.Records, records })
	var clients []*client.Client
	for range 20 {
		c, err := client.Dial(t.Context(), n.URL, client.Options{})
		require.NoError(t, err)
		defer c.Close()
		clients = append(clients, c)
	}
	var crowd sync.WaitGroup
	for _, c := range clients {
		crowd.Go(func() { assert.NoError(t, c.WatchCounts(t.Context(), "far")) })
	}
	crowd.Wait()
	require.False(t, records.crowded.Load())
}
