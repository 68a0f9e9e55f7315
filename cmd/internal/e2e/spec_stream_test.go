package e2e

import (
	"bufio"
	"database/sql"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// breakStore makes every commit and reload fail, until mend is called.
func breakStore(t *testing.T, data string) (mend func()) {
	rename := func(from, to string) {
		db, err := sql.Open("sqlite", filepath.Join(data, "parklock.db")+"?_pragma=busy_timeout(60000)")
		require.NoError(t, err)
		defer db.Close()
		_, err = db.Exec("ALTER TABLE " + from + " RENAME TO " + to)
		require.NoError(t, err)
	}
	rename("lots", "lots_away")
	return func() { rename("lots_away", "lots") }
}

// eventsOf reads Server-Sent Events, one a call.
func eventsOf(t *testing.T, stream io.Reader) func() (name, data string) {
	lines := bufio.NewScanner(stream)
	return func() (name, data string) {
		for lines.Scan() {
			switch field, value, _ := strings.Cut(lines.Text(), ": "); field {
			case "event":
				name = value
			case "data":
				return name, value
			}
		}
		require.Fail(t, "the stream ended", "%v", lines.Err())
		return "", ""
	}
}

func playStreams(anyone, ann player, data string) {
	t := anyone.t
	anyone.gets(http.StatusUpgradeRequired, "GET /v1/ws", nil)
	anyone.with("Origin", "https://other.example").refused("forbidden", "GET /v1/ws", nil)
	socket, objection := anyone.with("Connection", "Upgrade").with("Upgrade", "websocket").
		with("Sec-WebSocket-Version", "13").with("Sec-WebSocket-Key", "MDEyMzQ1Njc4OWFiY2RlZg==").open("GET /v1/ws", nil)
	require.NoError(t, objection)
	require.NoError(t, anyone.checkResponse(socket.Request, socket.StatusCode, socket.Header, nil))
	require.NoError(t, socket.Body.Close())

	stream, objection := anyone.open("GET "+specLot+"/events", nil)
	require.NoError(t, objection)
	defer stream.Body.Close()
	require.NoError(t, anyone.checkResponse(stream.Request, stream.StatusCode, stream.Header, nil))
	next := eventsOf(t, stream.Body)
	await := func(want string) {
		for name, event := "", ""; name != want; {
			name, event = next()
			require.NoError(t, anyone.check("#/components/schemas/"+strings.ToUpper(name[:1])+name[1:], []byte(event)))
		}
	}
	await("counts")
	await("ping")

	mend := breakStore(t, data)
	ann.refused("unavailable", "POST "+specLot+"/holds", object{"minutes": 60})
	await("stale")
	anyone.refused("unavailable", "GET "+specLot+"/counts", nil)
	anyone.ok("GET /v1/lots", nil)
	mend()
	await("counts")
}
