package server

import (
	"encoding/json"
	"net"
	"testing"

	"github.com/stretchr/testify/require"

	"parklock/reservation"
)

const holdFrame = `{"id":7,"op":"hold","lot":"east","slot":"A-1","minutes":120,"key":"6f1c0e52-6f0b-4c57-9d3e-0a5d2b1c7e44"}`

// FuzzParseFrame checks that any frame is either a request, as the standard
// library would also read it, or gets a short and well-formed refusal.
func FuzzParseFrame(f *testing.F) {
	for _, seed := range []string{
		holdFrame, `{"op":"pong"}`, `{"id":1,"start":"2027-03-01T08:00:00+08:00","features":["ev"]}`,
		`{"id":1e400}`, `{"id":1,"id":2}`, `{"minutes":"1","id":3}`, `[[[[`, "{\"\xff\":1}", `null`, ``,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		r, err := parseFrame(frame)
		if err == nil {
			require.True(t, json.Valid(frame))
			require.True(t, r.ID != nil || r.Op == "pong")
			return
		}
		refusal := reservation.AsError(err)
		require.Equal(t, reservation.BadRequest, refusal.Code)
		require.Less(t, len(refusal.Message), 1024)
		var echoed reply
		require.NoError(t, json.Unmarshal(replyFrame(r.ID, answer{}, refusal), &echoed))
		require.Equal(t, r.ID, echoed.ID)
	})
}

var sample = answer{Reservation: &reservation.Reservation{
	ID: "east_01K0000000000000000000000A", Lot: "east", Slot: "<车位>", State: reservation.Held, Driver: "private",
	Window: reservation.Window{Start: 1800000000123, End: 1800003600123}, ExpiresAt: 1800000300123, CreatedAt: 1800000000123,
	Payments: []reservation.Payment{{ID: "p", Window: reservation.Window{Start: 1, End: 2}}},
}}

func TestSocketAndHTTPEncodeAlike(t *testing.T) {
	standard, err := json.Marshal(reply{Type: "reply", ID: new(int64(0)), OK: true, answer: sample})
	require.NoError(t, err)
	require.JSONEq(t, string(standard), string(replyFrame(new(int64(0)), sample, nil)))
}

type writeLog struct {
	net.Conn
	sizes []int
}

func (w *writeLog) Write(p []byte) (int, error) {
	w.sizes = append(w.sizes, len(p))
	return len(p), nil
}

func TestCorkJoinsSmallWritesAndPassesLargeOnes(t *testing.T) {
	log := new(writeLog)
	link := corkedConn{Conn: log}
	link.cork()
	for _, size := range []int{10, 20, maxCorkBytes, 1, 2} {
		_, err := link.Write(make([]byte, size))
		require.NoError(t, err)
	}
	require.NoError(t, link.uncork())
	require.Equal(t, []int{30, maxCorkBytes, 3}, log.sizes)
}

func BenchmarkParseFrame(b *testing.B) {
	frame := []byte(holdFrame)
	for b.Loop() {
		_, _ = parseFrame(frame)
	}
}

func BenchmarkReplyFrame(b *testing.B) {
	for b.Loop() {
		replyFrame(new(int64(7)), sample, nil)
	}
}
