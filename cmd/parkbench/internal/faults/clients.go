package faults

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"parklock/cmd/parkbench/internal/faults/site"
	"parklock/cmd/parkbench/internal/faults/verdict"
	"parklock/reservation"
	"parklock/server/client"
	"parklock/server/token"
)

// quickReturn keeps a client's backoff from outlasting the next fault.
const quickReturn = 500 * time.Millisecond

// watcher follows all of a round's lots through one node.
type watcher struct {
	node   *site.Node
	client *client.Client
	views  map[string]*client.View
}

func (r *round) addWatcher(ctx context.Context, n *site.Node) (err error) {
	var (
		mu   sync.Mutex
		seqs = map[string]int64{} // on this connection
	)
	w := &watcher{node: n, views: map[string]*client.View{}}
	w.client, err = client.Dial(ctx, n.URL, client.Options{
		MaxBackoff: quickReturn,
		OnDisconnect: func(error) {
			mu.Lock()
			defer mu.Unlock()
			clear(seqs)
		},
		// The client would mend a gap by itself, and so hide it.
		OnPush: func(push client.Push) {
			mu.Lock()
			defer mu.Unlock()
			switch last := seqs[push.Lot]; push.Type {
			case "stale":
				r.figures.count("pushes that said stale", 1)
			case "snapshot", "changes":
				if push.Seq < last || push.Type == "changes" && push.Prev != last {
					r.broken(5, "%s sent %s from %d to %d of lot %s after %d", n.Name, push.Type, push.Prev, push.Seq, push.Lot, last)
				}
				seqs[push.Lot] = push.Seq
			}
		},
	})
	if err != nil {
		return err
	}
	r.watchers = append(r.watchers, w)
	for _, lot := range r.allLots() {
		if w.views[lot], err = w.client.Watch(ctx, lot); err != nil {
			return fmt.Errorf("watch lot %s on %s: %w", lot, n.Name, err)
		}
	}
	return nil
}

// driver has a connection to every node, and also uses HTTP.
type driver struct {
	*round
	name, token string
	listeners   []*listener
}

type listener struct {
	node   *site.Node
	client *client.Client

	mu    sync.Mutex
	heard verdict.Listener
}

func (l *listener) edit(change func(*verdict.Listener)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change(&l.heard)
}

func (l *listener) evidence() (heard verdict.Listener) {
	l.edit(func(now *verdict.Listener) {
		heard = *now
		heard.Versions = maps.Clone(now.Versions)
	})
	return heard
}

func (r *round) addDriver(ctx context.Context) (_ *driver, err error) {
	name := fmt.Sprint("driver-", len(r.drivers))
	d := &driver{round: r, name: name, token: r.Token(token.Driver, name)}
	r.drivers = append(r.drivers, d)
	for _, n := range r.Nodes {
		l := &listener{node: n, heard: verdict.Listener{Driver: name, Node: n.Name, Versions: map[string]int64{}}}
		l.client, err = client.Dial(ctx, n.URL, client.Options{
			Token: d.token, MaxBackoff: quickReturn,
			OnConnect:    func() { l.edit(func(h *verdict.Listener) { h.Since = time.Now() }) },
			OnDisconnect: func(error) { l.edit(func(h *verdict.Listener) { h.Since = time.Time{} }) },
			OnPush: func(push client.Push) {
				if notice := push.Reservation; push.Type == "reservation" {
					r.shown(notice)
					l.edit(func(h *verdict.Listener) { h.Versions[notice.ID] = max(h.Versions[notice.ID], notice.Version) })
				}
			},
		})
		if err != nil {
			return nil, err
		}
		d.listeners = append(d.listeners, l)
	}
	return d, nil
}

// newKey is unique within the round, and also serves as a plate.
func (r *round) newKey() string { return fmt.Sprint("K", r.keys.Add(1)) }

// outcome is the definite answer to a request.
type outcome struct {
	verdict.Span
	unsure bool
	err    error
}

// persist sends each attempt to any of the nodes, as a load balancer would,
// until one gives a definite answer. It gives up on an attempt sooner than the
// server does, so that some are still under way when their repeat arrives.
func (r *round) persist(ctx context.Context, nodes []*site.Node, attempt func(context.Context, *site.Node) error) outcome {
	o := outcome{Span: verdict.Span{Call: time.Now()}}
	for timeout := time.Second; ; timeout = min(timeout+timeout/8, site.Patience) {
		timed, cancel := context.WithTimeout(ctx, timeout)
		o.err = attempt(timed, nodes[rand.N(len(nodes))])
		cancel()
		o.Return = time.Now()
		r.figures.count("attempts", 1)
		if o.err == nil || !retryable(o.err) {
			return o
		}
		if reservation.AsError(o.err).Code == reservation.Unavailable {
			o.unsure = true
			r.figures.count("attempts with an unknown outcome", 1)
		}
		if time.Since(o.Call) > site.Patience || !site.Sleep(ctx, 50*time.Millisecond+rand.N(200*time.Millisecond)) {
			return o
		}
	}
}

// call makes a driver's request, each attempt over a WebSocket or over HTTP.
func (d *driver) call(ctx context.Context, nodes []*site.Node, request client.Request) (reply client.Reply, o outcome) {
	o = d.persist(ctx, nodes, func(ctx context.Context, n *site.Node) (err error) {
		for _, l := range d.listeners {
			if l.node == n && rand.N(2) == 0 {
				reply, err = l.client.Attempt(ctx, request)
				return err
			}
		}
		reply, err = d.post(ctx, n, request)
		return err
	})
	if o.err == nil {
		d.shown(reply.Reservation)
	}
	return reply, o
}

func (d *driver) post(ctx context.Context, n *site.Node, request client.Request) (reply client.Reply, err error) {
	api := d.API(n, d.token)
	path, body := "/v1/reservations/"+request.Reservation+"/"+request.Op, map[string]any{}
	if request.Op == "hold" {
		path, body = "/v1/lots/"+request.Lot+"/holds", map[string]any{"slot": request.Slot, "minutes": request.Minutes, "plate": request.Plate}
	}
	if request.Key != "" {
		api.Header = http.Header{"Idempotency-Key": {request.Key}}
	}
	err = api.Do(ctx, http.MethodPost, path, body, &reply)
	return reply, err
}
