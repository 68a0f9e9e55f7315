package load

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"
)

// fake answers the nth request after auth with the fields that answer gives.
func fake(t *testing.T, answer func(n int) string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer conn.CloseNow()
		for n := -1; err == nil; n++ {
			var request []byte
			if _, request, err = conn.Read(t.Context()); err != nil {
				return
			}
			fields := `"ok":true`
			if n >= 0 {
				fields = answer(n)
			}
			err = conn.Write(t.Context(), websocket.MessageText, fmt.Appendf(nil, `{"type":"reply","id":%d,%s}`, number(after(request, `"id":`)), fields))
		}
	}))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

const granted = `"ok":true,"reservation":{"id":"lot_1"}`

func refused(code string) string { return `"ok":false,"error":{"code":"` + code + `"}` }

func gather(t *testing.T, answer func(int) string) *Crowd {
	crowd, err := Gather(t.Context(), Plan{Address: fake(t, answer), Lot: "lot", Drivers: 1, Slots: 1})
	require.NoError(t, err)
	t.Cleanup(crowd.Close)
	return crowd
}

func TestOutcomesAreCountedApart(t *testing.T) {
	// The first cancel is shed, so the driver must send it again.
	script := []string{refused("slot_taken"), refused("unavailable"), granted, refused("busy"), granted}
	crowd := gather(t, func(n int) string { return script[n] })
	for range script {
		require.NoError(t, crowd.Stagger())
	}
	require.Equal(t, Tally{Holds: 1, Cancels: 1, Refusals: 1, Shed: 1, Unknown: 1}, crowd.Total())
}

func TestAnUnexpectedReplyEndsTheRun(t *testing.T) {
	_, err := gather(t, func(int) string { return refused("bad_request") }).Flood(time.Minute)
	require.ErrorContains(t, err, "bad_request")
}

func TestAStallCountsAgainstEveryRequestBehindIt(t *testing.T) {
	const stall = 200 * time.Millisecond
	tally, err := gather(t, func(n int) string {
		if n == 0 {
			time.Sleep(stall)
		}
		return refused("slot_taken")
	}).Pace(1000, stall/2)
	require.NoError(t, err)
	require.Equal(t, 100, tally.Refusals)
	require.GreaterOrEqual(t, tally.Latency.Min(), (stall / 2).Microseconds())
}

func TestAWatcherNoticesWhatItMissed(t *testing.T) {
	a := &Audience{seqs: make([]atomic.Int64, 2), slots: map[string]string{}}
	for watcher := range a.seqs {
		require.NoError(t, a.handle(watcher, []byte(`{"type":"snapshot","seq":1,"slots":{"S0":"free","S1":"free"}}`)))
	}
	batched := []byte(`{"push":{"data":{"type":"changes","prev":1,"seq":2,"slots":{"S0":"held"}}}}` + "\n" +
		`{"push":{"data":{"type":"changes","prev":2,"seq":3,"slots":{"S1":"held"}}}}`)
	truth := view{Slots: map[string]string{"S0": "held", "S1": "held"}}
	require.ErrorContains(t, a.compare(truth), "map")
	require.NoError(t, a.handle(0, batched))
	require.ErrorContains(t, a.compare(truth), "watcher 1 is at seq 1")
	require.NoError(t, a.handle(1, batched))
	require.NoError(t, a.compare(truth))
	require.ErrorContains(t, a.handle(1, []byte(`{"type":"changes","prev":4,"seq":5,"slots":{}}`)), "at seq 3")
}
