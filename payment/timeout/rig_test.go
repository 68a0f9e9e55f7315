package timeout

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/segmentio/kafka-go"
	"github.com/stretchr/testify/require"

	"parklock/reservation"
)

// patience only turns a hang into a failure.
const patience = time.Minute

// await polls, for facts that Kafka and the gauges do not announce.
func await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "gave up waiting until %s", what)
	}
}

// rig is a deployment: topics of its own, an outbox and a router.
type rig struct {
	t       testing.TB
	options Options
	outbox  *fakeOutbox
	router  *fakeRouter
	admin   *broker
}

func newRig(t testing.TB, brokers []string) *rig {
	r := &rig{t: t, outbox: &fakeOutbox{}, router: &fakeRouter{}}
	r.options = Options{
		Brokers: brokers, Topic: "parklock-test-" + rand.Text(), Partitions: 1,
		Outbox: r.outbox, Router: r.router, Logger: slog.New(slog.NewTextHandler(t.Output(), nil)),
	}
	var err error
	r.admin, err = newBroker(r.options, newLanes(r.options.Topic).topics())
	require.NoError(t, err)
	t.Cleanup(r.admin.close)
	return r
}

// node is a running Queue.
type node struct {
	*Queue
	stop func()
}

// launch runs a Queue without waiting for it to join.
func (r *rig) launch(adjust ...func(*Queue)) node {
	q, err := New(r.options)
	require.NoError(r.t, err)
	q.leaveWithin = patience
	for _, f := range adjust {
		f(q)
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- q.Run(ctx) }()
	stop := sync.OnceFunc(func() {
		cancel()
		require.NoError(r.t, <-ended)
	})
	r.t.Cleanup(stop)
	return node{q, stop}
}

func (r *rig) start(adjust ...func(*Queue)) node {
	n := r.launch(adjust...)
	select {
	case <-n.Ready():
	case <-time.After(patience):
		require.FailNow(r.t, "the queue did not become ready")
	}
	return n
}

// add commits one outbox row, and wakes the node.
func (r *rig) add(n node, lot string, in time.Duration, ids ...string) {
	r.outbox.add(timeoutIn(lot, in, ids...))
	n.Wake(lot)
}

func timeoutIn(lot string, in time.Duration, ids ...string) reservation.Timeout {
	return reservation.Timeout{Lot: lot, Due: reservation.At(time.Now().Add(in)), Reservations: ids}
}

// committed returns the group's offset in the topic's first partition, or -1.
func (r *rig) committed(topic string) int64 {
	response, err := r.admin.client.OffsetFetch(context.Background(), &kafka.OffsetFetchRequest{
		GroupID: r.options.Topic, Topics: map[string][]int{topic: {0}},
	})
	require.NoError(r.t, err)
	require.NoError(r.t, response.Error)
	return response.Topics[topic][0].CommittedOffset
}

// length counts the records ever written to the topic's first partition.
func (r *rig) length(topic string) int64 {
	response, err := r.admin.client.ListOffsets(context.Background(), &kafka.ListOffsetsRequest{
		Topics: map[string][]kafka.OffsetRequest{topic: {kafka.LastOffsetOf(0)}},
	})
	require.NoError(r.t, err)
	require.NoError(r.t, response.Topics[topic][0].Error)
	return response.Topics[topic][0].LastOffset
}

func (n node) errors(k kind) int {
	return int(testutil.ToFloat64(n.monitor.errors.WithLabelValues(string(k))))
}

func (n node) assigned() []*cursor {
	if cursors := n.cursors.Load(); cursors != nil {
		return *cursors
	}
	return nil
}

// held counts the records in the node's memory.
func (n node) held() (records int) {
	for _, c := range n.assigned() {
		c.mu.Lock()
		records += c.open.Len()
		c.mu.Unlock()
	}
	return records
}

type fakeOutbox struct {
	mu      sync.Mutex
	rows    []reservation.Timeout // a row's id is its index
	deleted map[int64]bool
	reads   [][]string
}

func (o *fakeOutbox) add(rows ...reservation.Timeout) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.rows = append(o.rows, rows...)
}

func (o *fakeOutbox) left() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.rows) - len(o.deleted)
}

func (o *fakeOutbox) ReadOutbox(_ context.Context, lots []string, limit int) (ids []int64, rows []reservation.Timeout, _ error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.reads = append(o.reads, lots)
	for i, row := range o.rows {
		if len(ids) < limit && !o.deleted[int64(i)] && (lots == nil || slices.Contains(lots, row.Lot)) {
			ids, rows = append(ids, int64(i)), append(rows, row)
		}
	}
	return ids, rows, nil
}

func (o *fakeOutbox) DeleteOutbox(_ context.Context, ids []int64) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.deleted == nil {
		o.deleted = map[int64]bool{}
	}
	for _, id := range ids {
		o.deleted[id] = true
	}
	return nil
}

// fakeRouter notes each Expire, and passes it to the lot's own Router if it has one.
type fakeRouter struct {
	reservation.Router

	mu       sync.Mutex
	lots     map[string]submit
	asked    map[string][]time.Time // by reservation
	order    []string
	commands int
}

type submit func(lot string, command reservation.Command, done func(reservation.Result, error))

func silent(string, reservation.Command, func(reservation.Result, error)) {}

func answering(err error) submit {
	return func(_ string, _ reservation.Command, done func(reservation.Result, error)) {
		done(reservation.Result{}, err)
	}
}

func (f *fakeRouter) route(lot string, to submit) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.lots == nil {
		f.lots = map[string]submit{}
	}
	f.lots[lot] = to
}

func (f *fakeRouter) Submit(lot string, command reservation.Command, done func(reservation.Result, error)) {
	f.mu.Lock()
	if f.asked == nil {
		f.asked = map[string][]time.Time{}
	}
	to := f.lots[lot]
	if to == nil {
		to = answering(nil)
	}
	// Only after the lot has the command, so that a test's next one comes behind it.
	defer f.mu.Unlock()
	to(lot, command, done)
	f.commands++
	for _, id := range command.(reservation.Expire).Reservations {
		f.asked[id], f.order = append(f.asked[id], time.Now()), append(f.order, id)
	}
}

func (f *fakeRouter) times(id string) []time.Time {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.asked[id])
}

func (f *fakeRouter) distinct() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.asked)
}

func (r *rig) awaitAsked(id string, times int) {
	r.t.Helper()
	await(r.t, id+" is sent to its lot", func() bool { return len(r.router.times(id)) >= times })
}

// cable stands between a Queue and the brokers, and can be pulled.
type cable struct {
	mu     sync.Mutex
	pulled bool
	conns  []net.Conn
}

func (c *cable) attach(q *Queue) {
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.pulled {
			return nil, errors.New("the cable is pulled")
		}
		conn, err := q.broker.dial(ctx, network, address)
		if err == nil {
			c.conns = append(c.conns, conn)
		}
		return conn, err
	}
	q.broker.transport.Dial, q.broker.dialer.DialFunc = dial, dial
}

func (c *cable) set(pulled bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pulled = pulled
	for _, conn := range c.conns {
		_ = conn.Close()
	}
	c.conns = nil
}
