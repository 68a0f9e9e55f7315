package server_test

import (
	"bufio"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parklock/reservation"
	"parklock/server"
	"parklock/server/token"
)

func TestDriverRoutes(t *testing.T) {
	n := start(t)
	key := func(key string) []string { return []string{"Idempotency-Key", key} }
	n.must("", "GET /v1/lots/east/quote?minutes=30", "").has(t, "amount", 300, "ok", nil)
	n.do("", "GET /v1/lots/east/quote?minutes=x", "").refused(t, 400, "bad_request", "minutes must be")

	id := n.book(n.ann, "A-1", "")
	const hold = "POST /v1/lots/east/holds"
	n.must(n.ann, hold, `{"slot":"A-1","minutes":60,"lot":"west"}`, key("A-1")...).has(t, "reservation.id", id)
	n.do(n.ann, hold, `{"slot":"A-2","minutes":60}`, key("A-1")...).refused(t, 409, "key_reused", "")
	n.do(n.ann, hold, `{"minutes":60,"key":"one"}`, key("other")...).refused(t, 400, "bad_request", "Idempotency-Key")
	n.do(n.ann, hold, `{"minutes":60}`).refused(t, 400, "bad_request", "key")
	n.do(n.ann, hold, strings.Repeat(" ", 17<<10)).refused(t, 413, "bad_request", "16 KiB")
	n.do(n.Token(token.Driver, "bob"), hold, `{"slot":"A-1","minutes":60}`, key("k")...).refused(t, 409, "slot_taken", "")
	n.do("", hold, "").refused(t, 401, "unauthorized", "")
	n.do(n.operator, hold, "").refused(t, 403, "forbidden", "driver")

	one := "/v1/reservations/" + id
	n.must(n.ann, "POST "+one+"/blocked", "", key("b")...).has(t, "reservation.slot", "A-2")
	n.must(n.ann, "POST "+one+"/extend", `{"minutes":60}`, key("e")...).has(t, "reservation.amount", 1200)
	n.must(n.ann, "GET "+one+"/cancel-quote", "").has(t, "refund", 600)
	n.must(n.ann, "POST "+one+"/cancel", "").has(t, "refund", 600)
	n.must(n.ann, "GET /v1/reservations", "").has(t, "reservations.0.state", "cancelled")
	n.must(n.ann, "POST /v1/lots/east/waitlist", `{"minutes":60}`, key("w")...).has(t, "reservation.state", "held")

	n.do("", "GET /v1/nothing", "").refused(t, 404, "not_found", "route")
	n.do("", "DELETE /v1/lots", "").refused(t, 405, "bad_request", "method")
}

func TestPublicRoutes(t *testing.T) {
	n := start(t, func(o *server.Options) { o.Version = "1.2.3" })
	n.book(n.ann, "A-1", "AB 123")
	n.must("", "GET /v1/info", "").has(t, "version", "1.2.3", "guests", false, "payments", "sandbox")
	n.must("", "GET /v1/lots", "").has(t, "lots.0.id", "east", "lots.0.free", 3, "lots.0.total", 4)
	n.must("", "GET /v1/lots/east/counts", "").has(t, "free", 3)
	n.must("", "GET /v1/lots/east/availability", "").has(t, "type", "snapshot", "slots.A-1", "reserved")
	n.must("", "GET /v1/lots/east/availability?start=2027-03-02T12:00:00Z&minutes=60", "").has(t, "slots.A-1", "free", "revision", 1)
	n.do("", "GET /v1/lots/east/availability?start=2027-03-02T12:00:00+08:00&minutes=60", "").refused(t, 400, "bad_request", "%2B")
	n.do("", "GET /v1/lots/east/availability?start=2027-03-02T12:00:00Z", "").refused(t, 400, "bad_request", "minutes")
	for _, route := range []string{"", "/counts", "/availability", "/events", "/quote?minutes=1"} {
		n.do("", "GET /v1/lots/nowhere"+route, "").refused(t, 404, "not_found", "")
	}
}

func TestServerSentEvents(t *testing.T) {
	n := start(t, func(o *server.Options) { o.PingInterval = 60 * time.Millisecond })
	stream, err := http.Get(n.URL + "/v1/lots/east/events")
	require.NoError(t, err)
	defer stream.Body.Close()
	require.Equal(t, "text/event-stream", stream.Header.Get("Content-Type"))
	lines := bufio.NewScanner(stream.Body)
	next := func(event string) string {
		for lines.Scan() && lines.Text() != "event: "+event {
			continue
		}
		require.True(t, lines.Scan())
		return lines.Text()
	}
	require.Contains(t, next("counts"), `data: {"type":"counts","lot":"east"`)
	n.book(n.ann, "A-1", "")
	require.Contains(t, next("counts"), `"free":3`)
	require.Contains(t, next("ping"), `"time"`)
	n.Options.Hub.Publish(reservation.Update{Lot: "east", Stale: true})
	require.Contains(t, next("stale"), `"east"`)

	require.NoError(t, n.Server.Shutdown(t.Context()))
	_, err = io.ReadAll(stream.Body)
	require.NoError(t, err, "the stream ends cleanly")
}

func TestPutLot(t *testing.T) {
	n := start(t)
	const west, small = "PUT /v1/lots/west", `{"name":"West","slots":[{"id":"007"}]}`
	n.must(n.operator, west+"?dry_run=true", small).has(t, "hold_seconds", 300)
	n.do(n.operator, west+"?if_revision=1", small).refused(t, 409, "wrong_state", "does not exist")
	n.do(n.operator, west+"?dry_run=yes", small).refused(t, 400, "bad_request", "dry_run")
	n.do(n.operator, "PUT /v1/lots/West", small).refused(t, 400, "bad_request", "lot id")
	for body, message := range map[string]string{
		``:                                    "name must be",
		`{"name":"x","hold_secs":5}`:          "hold_secs is not a known field",
		`{"slots":[{"id":7}]}`:                "slots[0].id must be a string",
		`{"slots":[{"id":"a","at":[1,2,3]}]}`: "slots[0].at must be a list of 2",
		`{"tariff":{"per_hour":1e99}}`:        "tariff.per_hour must be an integer",
		`{"slots":[` + strings.Repeat("{},", reservation.MaxSlots) + `{}]}`: "slots must be at most 50000",
	} {
		n.do(n.operator, west, body).refused(t, 400, "bad_request", message)
	}
	n.do("", "GET /v1/lots/west", "").refused(t, 404, "not_found", "")

	put := n.must(n.operator, west, "\ufeff"+small)
	put.has(t, "id", "west", "revision", 1, "tariff.step_minutes", 15)
	n.dial("").call("subscribe", object{"lot": "west"}).has(t, "ok", true)
	got := n.must("", "GET /v1/lots/west", "")
	require.JSONEq(t, put.body, got.body)
	require.Equal(t, http.StatusNotModified, n.do("", "GET /v1/lots/west", "", "If-None-Match", got.header.Get("ETag")).status)

	renamed := strings.Replace(got.body, "West", "Westgate", 1)
	n.must(n.operator, west+"?dry_run", renamed).has(t, "revision", 1)
	n.must(n.operator, west+"?if_revision=1", renamed).has(t, "revision", 2)
	n.do(n.operator, west+"?if_revision=1", got.body).refused(t, 409, "wrong_state", "changed")
	n.must("", "GET /v1/lots/west", "", "If-None-Match", got.header.Get("ETag")).has(t, "name", "Westgate")
}

func TestLargestLotFitsARequestAndASnapshot(t *testing.T) {
	n := start(t)
	n.PutLot("huge", reservation.MaxSlots, func(c *reservation.Config) {
		for i := range c.Slots {
			x := float64(i) + 0.123
			c.Slots[i].Outline = []reservation.Point{{x, 0}, {x + 2.5, 0}, {x + 2.5, 5}, {x, 5}}
		}
	})
	s := n.dial("")
	s.call("subscribe", object{"lot": "huge"})
	require.Len(t, s.await("type", "snapshot").at("slots"), reservation.MaxSlots)
}

func TestImport(t *testing.T) {
	n := start(t)
	const route = "POST /v1/lots/west/import"
	n.must(n.operator, route+"?dry_run=true", "id\nB-1\n").has(t, "created", true, "dry_run", true, "total", 1)
	n.do("", "GET /v1/lots/west", "").refused(t, 404, "not_found", "")
	n.must(n.operator, route, "id\nB-1\n").has(t, "created", true, "dry_run", false)
	n.must(n.operator, route, "id\nB-1\nB-2\n").has(t, "created", false, "added", "[B-2]")
	n.do(n.operator, route, "id\nB-1\nB-1\n").refused(t, 400, "bad_request", "B-1")
	n.must("", "GET /v1/lots/west/counts", "").has(t, "total", 2)
	n.must(n.operator, "POST /v1/lots/north/import?levels=2&rows=2&bays=5", "").has(t, "total", 20)
}
