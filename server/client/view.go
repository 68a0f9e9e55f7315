package client

import (
	"context"
	"maps"
	"slices"
	"sync"

	"parklock/reservation"
)

// View is a lot's slots, as its pushes tell them. The zero View is ready for
// Apply, and is stale until a snapshot. It is safe for concurrent use.
type View struct {
	mu    sync.Mutex
	slots map[string]reservation.SlotState
	seq   int64
	fresh bool
}

// Apply takes one of the lot's pushes. It returns false when it finds a gap,
// after which the View is stale until the next snapshot.
func (v *View) Apply(push Push) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	switch {
	case push.Type == "snapshot":
		v.slots, v.seq, v.fresh = make(map[string]reservation.SlotState, len(push.Slots)), push.Seq, true
		maps.Copy(v.slots, push.Slots)
	case push.Type == "stale":
		v.fresh = false
	case push.Type != "changes" || !v.fresh:
	case push.Prev != v.seq:
		v.fresh = false
		return false
	default:
		v.seq = push.Seq
		maps.Copy(v.slots, push.Slots)
	}
	return true
}

// Slots returns a copy of the states, and the seq at which they stood. Unless
// fresh, they may be out of date.
func (v *View) Slots() (slots map[string]reservation.SlotState, seq int64, fresh bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	return maps.Clone(v.slots), v.seq, v.fresh
}

// watch is a subscription that outlasts reconnects.
type watch struct{ lot, view string }

func (w watch) request(op string) Request { return Request{Op: op, Lot: w.lot, View: w.view} }

// Watch subscribes to a lot's slots, and keeps the View current through gaps
// and reconnects. The first snapshot arrives just after Watch returns.
func (c *Client) Watch(ctx context.Context, lot string) (*View, error) {
	return c.subscribe(ctx, watch{lot, "slots"})
}

// WatchCounts subscribes to a lot's counts, which go to OnPush.
func (c *Client) WatchCounts(ctx context.Context, lot string) error {
	_, err := c.subscribe(ctx, watch{lot, "counts"})
	return err
}

// Unwatch ends both kinds of subscription to a lot.
func (c *Client) Unwatch(ctx context.Context, lot string) error {
	for _, w := range []watch{{lot, "slots"}, {lot, "counts"}} {
		c.drop(w)
		if _, err := c.Call(ctx, w.request("unsubscribe")); err != nil {
			return err
		}
	}
	return nil
}

func (c *Client) subscribe(ctx context.Context, w watch) (*View, error) {
	c.mu.Lock()
	view, existed := c.watches[w]
	if !existed {
		view = new(View)
		c.watches[w] = view
	}
	c.mu.Unlock()
	if _, err := c.Call(ctx, w.request("subscribe")); err != nil {
		if !existed {
			c.drop(w)
		}
		return nil, err
	}
	return view, nil
}

func (c *Client) drop(w watch) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if view := c.watches[w]; view != nil {
		view.Apply(Push{Type: "stale"})
		delete(c.watches, w)
	}
}

func (c *Client) resubscribe(ctx context.Context, l *link) error {
	c.mu.Lock()
	watches := slices.Collect(maps.Keys(c.watches))
	c.mu.Unlock()
	for _, w := range watches {
		// A lot that is gone stays stale, and must not keep the others offline.
		if _, err := l.call(ctx, w.request("subscribe")); err != nil && reservation.AsError(err).Code != reservation.NotFound {
			return err
		}
	}
	return nil
}

func (c *Client) markStale() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, view := range c.watches {
		view.Apply(Push{Type: "stale"})
	}
}

// follow applies a push to its View, and mends a gap with a new snapshot.
func (c *Client) follow(l *link, push Push) {
	w := watch{push.Lot, "slots"}
	c.mu.Lock()
	view := c.watches[w]
	c.mu.Unlock()
	if view == nil || view.Apply(push) {
		return
	}
	go func() {
		if _, err := c.Call(c.life, w.request("subscribe")); err != nil {
			l.close() // reconnecting subscribes again
		}
	}()
}
