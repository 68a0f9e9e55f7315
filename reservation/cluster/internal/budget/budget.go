// Package budget shares one rate among nodes, through a token bucket in Redis,
// without a round trip for each request.
//
// A node spends a small block that it has drawn ahead of need. When a burst
// outruns the block it spends on credit, up to its share of what the bucket
// last held, and pays at the next draw. Credit also accrues at the node's share
// of the rate, which is all that it has while Redis is down.
package budget

import (
	"context"
	_ "embed" // for the script
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	blocksPerSecond = 20
	drawPause       = 20 * time.Millisecond
	drawTimeout     = 500 * time.Millisecond
)

var (
	//go:embed draw.lua
	drawSource string
	drawScript = redis.NewScript(drawSource)
)

// Budget is one node's side of the rule. It is safe for concurrent use.
type Budget struct {
	redis redis.Scripter
	key   string
	now   func() time.Time
	wake  chan struct{}

	mu          sync.Mutex
	rate, nodes int
	drawn, owed int
	credit      float64
	creditAt    time.Time
}

// New returns the Budget of a node that is alone until SetNodes says otherwise.
func New(client redis.Scripter, key string, now func() time.Time) *Budget {
	return &Budget{redis: client, key: key, now: now, wake: make(chan struct{}, 1), nodes: 1}
}

// SetNodes says how many nodes share the rate, this one included.
func (b *Budget) SetNodes(nodes int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.nodes = nodes
}

// Allow spends one request of perSecond, which must be positive, or says when to try again.
func (b *Budget) Allow(perSecond int) (ok bool, retryAfter time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.rate = perSecond
	b.drawn = min(b.drawn, b.block())
	if b.drawn <= (b.block()+1)/2 {
		select {
		case b.wake <- struct{}{}:
		default:
		}
	}
	if b.drawn > 0 {
		b.drawn--
		return true, 0
	}

	share := float64(b.rate) / float64(b.nodes)
	now := b.now()
	b.credit, b.creditAt = min(b.credit+now.Sub(b.creditAt).Seconds()*share, max(1, share)), now
	if b.credit < 1 {
		return false, max(drawPause, time.Duration((1-b.credit)/share*float64(time.Second)))
	}
	b.credit--
	b.owed++
	return true, 0
}

func (b *Budget) block() int { return max(1, b.rate/blocksPerSecond) }

// Run draws blocks as they are needed, until ctx ends.
func (b *Budget) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-b.wake:
			b.draw(ctx)
			time.Sleep(drawPause)
		}
	}
}

func (b *Budget) draw(ctx context.Context) {
	b.mu.Lock()
	rate, owed, wanted := b.rate, b.owed, b.block()-b.drawn
	b.owed = 0 // if Redis is down the debt lapses: it stayed within the local share
	b.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, drawTimeout)
	defer cancel()
	reply, err := drawScript.Run(ctx, b.redis, []string{b.key}, rate, owed, wanted).Int64Slice()
	if err != nil {
		return
	}
	granted, left := reply[0], reply[1]

	b.mu.Lock()
	defer b.mu.Unlock()
	b.drawn += int(granted)
	b.credit, b.creditAt = float64(left)/float64(b.nodes)-float64(b.owed), b.now()
}
