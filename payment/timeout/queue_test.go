package timeout

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/require"

	"parklock/reservation"
)

// offline gives options for a Queue that never reaches for its broker.
func offline() Options {
	return Options{Brokers: []string{"kafka.invalid:9092"}, Topic: "t", Outbox: &fakeOutbox{}, Router: &fakeRouter{}}
}

func TestNewNamesTheWrongOption(t *testing.T) {
	for want, spoil := range map[string]func(*Options){
		"no broker":          func(o *Options) { o.Brokers = nil },
		"broker 1 of 1":      func(o *Options) { o.Brokers = []string{"kafka://me:secret@host"} },
		"topic":              func(o *Options) { o.Topic = "two words" },
		"partitions":         func(o *Options) { o.Partitions = -1 },
		"replication":        func(o *Options) { o.Replication = -1 },
		"router":             func(o *Options) { o.Router = nil },
		"CA file: open":      func(o *Options) { o.CAFile = "missing.pem" },
		"no PEM certificate": func(o *Options) { o.CAFile = "queue.go" },
		"a key file":         func(o *Options) { o.CertFile = "client.pem" },
		"and a password":     func(o *Options) { o.SASL = "plain" },
		"mechanism must be":  func(o *Options) { o.Username, o.Password = "me", "secret" },
		"SCRAM forbids":      func(o *Options) { o.SASL, o.Username, o.Password = "scram-sha-256", "me", "secret\x07" },
	} {
		options := offline()
		spoil(&options)
		_, err := New(options)
		require.ErrorContains(t, err, want)
		require.NotContains(t, err.Error(), "secret")
	}
}

func TestRecordFormatIsStable(t *testing.T) {
	const stored = `{"v":1,"lot":"main","due":2000,"reservations":["main_A"],"sent":1000,"failures":2,"retry_at":2400}`
	r, err := decode([]byte(stored))
	require.NoError(t, err)
	require.Equal(t, record{Version: 1, Lot: "main", Due: 2000, Reservations: []string{"main_A"}, Sent: 1000, Failures: 2, RetryAt: 2400}, r)
	require.JSONEq(t, stored, string(r.encode(1000)))

	_, err = decode([]byte(strings.Replace(stored, `"v":1`, `"v":1,"later":true`, 1)))
	require.NoError(t, err)
	for good, bad := range map[string]string{
		`"v":1`:        `"v":2`,
		`"lot":"main"`: `"lot":""`,
		`"due":2000`:   `"due":0`,
		`"failures":2`: `"failures":-1`,
		`["main_A"]`:   `[]`,
		`"main_A"`:     strings.Repeat(`"x",`, reservation.MaxTimeoutSize) + `"x"`,
		`main_A`:       strings.Repeat("x", maxIDBytes+1),
	} {
		_, err := decode([]byte(strings.Replace(stored, good, bad, 1)))
		require.Error(t, err, bad)
	}
}

func TestEveryHoldTimeReachesTheLastLaneInTime(t *testing.T) {
	all := newLanes("t")
	for hold := time.Second; hold <= 24*time.Hour; hold += 997 * time.Millisecond {
		remaining, hops := hold, 0
		for l := all.pick(remaining.Milliseconds()); l.delay > 0; l = all.pick(remaining.Milliseconds()) {
			remaining, hops = remaining-l.delay, hops+1
		}
		if remaining < lead || remaining > all.horizon() || hops > 100 {
			require.Failf(t, "bad route", "a hold of %s arrives %s early, after %d hops", hold, remaining, hops)
		}
	}
}

func TestWakesAreCoalesced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		options := offline()
		outbox := options.Outbox.(*fakeOutbox)
		q, err := New(options)
		require.NoError(t, err)
		ctx, cancel := context.WithCancel(t.Context())
		go q.relay(ctx)
		for range 1000 {
			time.Sleep(time.Millisecond)
			q.Wake("rush")
		}
		cancel()
		synctest.Wait()
		require.InDelta(t, 21, len(outbox.reads), 1)
		require.Nil(t, outbox.reads[0], "the first pass reads all lots")
		require.Equal(t, []string{"rush"}, outbox.reads[1])
	})
}

func TestManyWokenLotsBecomeAll(t *testing.T) {
	w := newWakes()
	for i := range 2 * maxWokenLots {
		w.add(fmt.Sprint(i))
	}
	require.Len(t, w.lots, maxWokenLots+1)
	require.Nil(t, w.take())
	w.add("one")
	require.Equal(t, []string{"one"}, w.take())
}

func TestFailuresAreCountedAndLoggedOnce(t *testing.T) {
	var log bytes.Buffer
	registry := prometheus.NewPedanticRegistry()
	options := offline()
	options.Logger, options.Metrics = slog.New(slog.NewTextHandler(&log, nil)), registry
	q, err := New(options)
	require.NoError(t, err)
	for range 100 {
		q.monitor.failed(t.Context(), kindProduce, errors.New("down"))
	}
	require.Equal(t, 100, node{Queue: q}.errors(kindProduce))
	require.Equal(t, 1, strings.Count(log.String(), "\n"))
	series, err := testutil.GatherAndCount(registry)
	require.NoError(t, err)
	require.Equal(t, 3+len(messages), series)
}
