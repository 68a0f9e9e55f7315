package link

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var node = Identity{Name: "node#1", Secret: []byte("secret")}

// serve returns a node's URL, and the errors with which its connections end.
func serve(t *testing.T, handle func(string, func(string))) (string, <-chan error) {
	ended := make(chan error, 16)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ended <- Serve(t.Context(), w, r, node, handle)
	}))
	t.Cleanup(server.Close)
	return server.URL, ended
}

func start(t *testing.T, c *Client[string, string]) *Client[string, string] {
	var running sync.WaitGroup
	running.Go(func() { c.Run(t.Context()) })
	t.Cleanup(running.Wait)
	return c
}

func dial(t *testing.T, url string, callee Identity) *Client[string, string] {
	return start(t, NewClient[string, string](url, callee))
}

func shout(request string, answer func(string)) { go answer(strings.ToUpper(request)) }

func TestEachRequestGetsItsOwnAnswer(t *testing.T) {
	url, _ := serve(t, shout)
	client := dial(t, url, node)
	var calls sync.WaitGroup
	for size := range 500 {
		if size == 250 {
			size = 4 * batchBytes
		}
		calls.Go(func() {
			answer, err := client.Call(t.Context(), strings.Repeat("a", size))
			assert.NoError(t, err)
			assert.Equal(t, size, strings.Count(answer, "A"))
		})
	}
	calls.Wait()
}

func TestTheWrongSecretOrNodeIsRefused(t *testing.T) {
	url, _ := serve(t, func(string, func(string)) { t.Error("a request got through") })
	for _, callee := range []Identity{{node.Name, []byte("other")}, {"node#2", node.Secret}} {
		_, err := dial(t, url, callee).Call(t.Context(), "hello")
		require.ErrorIs(t, err, ErrNotSent)
		require.ErrorContains(t, err, "another secret")
	}
}

func TestARecordedConnectionIsUselessOnAnother(t *testing.T) {
	var handled atomic.Int32
	url, ended := serve(t, func(request string, answer func(string)) {
		handled.Add(1)
		answer(request)
	})
	connect := func() *websocket.Conn {
		conn, _, err := websocket.Dial(t.Context(), url, nil) //nolint:bodyclose // Dial owns the body
		assert.NoError(t, err)
		return conn
	}
	recorded := make(chan []byte, 3) // the nonce, the proof and the request
	relay := func(from, to *websocket.Conn, note func([]byte)) {
		defer to.CloseNow()
		for {
			kind, frame, err := from.Read(t.Context())
			if err != nil {
				return
			}
			note(frame)
			_ = to.Write(t.Context(), kind, frame) // the other direction notices
		}
	}
	recorder := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		near, err := websocket.Accept(w, r, nil)
		if assert.NoError(t, err) {
			far := connect()
			go relay(far, near, func([]byte) {})
			relay(near, far, func(frame []byte) { recorded <- frame })
		}
	}))
	t.Cleanup(recorder.Close)
	_, err := dial(t, recorder.URL, node).Call(t.Context(), "plate AB-123")
	require.NoError(t, err)

	second := connect()
	defer second.CloseNow()
	for range cap(recorded) {
		frame := <-recorded
		require.NotContains(t, string(frame), "AB-123")
		_ = second.Write(t.Context(), websocket.MessageBinary, frame) // it may have hung up already
	}
	require.ErrorContains(t, <-ended, "message authentication failed")
	require.EqualValues(t, 1, handled.Load())
}

func TestALostConnectionLeavesTheOutcomeUnknown(t *testing.T) {
	arrived := make(chan struct{})
	url, _ := serve(t, func(request string, answer func(string)) {
		if request == "lost" {
			close(arrived)
			return
		}
		answer(request)
	})
	client := dial(t, url, node)
	go func() {
		<-arrived
		client.HangUp()
	}()
	_, err := client.Call(t.Context(), "lost")
	require.ErrorIs(t, err, ErrNoAnswer)
	require.Eventually(t, func() bool {
		_, err := client.Call(t.Context(), "again")
		return err == nil
	}, 10*answerTimeout, answerTimeout/100)
}

func TestTheQueueIsBoundedAndKeepsRoomForUrgentRequests(t *testing.T) {
	client := NewClient[string, string]("", node)
	failures := map[error]int{}
	send := func(urgent bool) {
		for range maxInFlight {
			client.Send("", urgent, func(_ string, err error) { failures[err]++ })
		}
	}
	send(false)
	require.Equal(t, map[error]int{ErrFull: urgentRoom}, failures)
	send(true)
	require.Equal(t, map[error]int{ErrFull: maxInFlight}, failures)

	stopped, stop := context.WithCancel(t.Context())
	stop()
	<-client.wake
	client.Run(stopped)
	require.Equal(t, map[error]int{ErrFull: maxInFlight, ErrNotSent: maxInFlight}, failures)
}
