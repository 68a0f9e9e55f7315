package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"

	"parklock/reservation"
	"parklock/server"
	"parklock/server/internal/testnode"
	"parklock/server/token"
)

// node has the lot "east", with slots.
type node struct {
	*testnode.Node
	t                   *testing.T
	operator, ann, gate string // tokens
}

func start(t *testing.T, adjust ...func(*server.Options)) node {
	n := node{Node: testnode.Start(t, adjust...), t: t}
	n.operator, n.ann, n.gate = n.Token(token.Operator, "olga"), n.Token(token.Driver, "ann"), n.Token(token.Gate, "north")
	n.PutLot("east", 4)
	return n
}

func (n node) twin(adjust ...func(*server.Options)) node {
	n.Node = n.Twin(adjust...)
	return n
}

// object is decoded JSON.
type object map[string]any

// at follows a path such as "reservation.payments.0.id". It gives nil where there is nothing.
func (o object) at(path string) any {
	var value any = map[string]any(o)
	for step := range strings.SplitSeq(path, ".") {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[step]
		case []any:
			if i, err := strconv.Atoi(step); err == nil && i < len(parent) {
				value = parent[i]
			} else {
				value = nil
			}
		}
	}
	return value
}

func (o object) text(path string) string { return fmt.Sprint(o.at(path)) }

// has checks pairs of path and value.
func (o object) has(t *testing.T, pairs ...any) object {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		require.Equal(t, fmt.Sprint(pairs[i+1]), o.text(pairs[i].(string)), "%s in %v", pairs[i], o)
	}
	return o
}

type response struct {
	object
	status int
	header http.Header
	body   string
}

// do takes a request such as "GET /v1/lots", and pairs of header and value.
func (n node) do(bearer, request, body string, headers ...string) response {
	n.t.Helper()
	method, target, _ := strings.Cut(request, " ")
	if strings.HasPrefix(target, "/") {
		target = n.URL + target
	}
	r, err := http.NewRequestWithContext(n.t.Context(), method, target, strings.NewReader(body))
	require.NoError(n.t, err)
	r.Header.Set("Content-Type", "application/json")
	if bearer != "" {
		r.Header.Set("Authorization", "Bearer "+bearer)
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	answer, err := http.DefaultClient.Do(r)
	require.NoError(n.t, err)
	defer answer.Body.Close()
	raw, err := io.ReadAll(answer.Body)
	require.NoError(n.t, err)
	result := response{status: answer.StatusCode, header: answer.Header, body: string(raw)}
	_ = json.Unmarshal(raw, &result.object) // not every answer is JSON
	return result
}

func (n node) must(bearer, request, body string, headers ...string) response {
	n.t.Helper()
	r := n.do(bearer, request, body, headers...)
	require.Less(n.t, r.status, 300, "%s: %s", request, r.body)
	return r
}

func (r response) refused(t *testing.T, status int, code reservation.Code, message string) {
	t.Helper()
	require.Equal(t, status, r.status, r.body)
	r.has(t, "error.code", code)
	require.Contains(t, r.text("error.message"), message)
}

// book holds a slot of east for an hour, pays, and returns the reservation's id.
func (n node) book(bearer, slot, plate string) string {
	n.t.Helper()
	held := n.must(bearer, "POST /v1/lots/east/holds", fmt.Sprintf(`{"slot":%q,"minutes":60,"plate":%q}`, slot, plate), "Idempotency-Key", slot)
	id := held.text("reservation.id")
	n.settle(n.must(bearer, "POST /v1/reservations/"+id+"/pay", "", "Idempotency-Key", "pay "+slot).object)
	return id
}

func (n node) settle(withPayment object) {
	n.t.Helper()
	n.must("", "POST "+withPayment.text("payment.url"), `{"outcome":"paid"}`)
}

// metric sums the samples of a metric that have all the label values.
func (n node) metric(name string, labels ...string) (sum float64) {
	families, err := n.Metrics.Gather()
	require.NoError(n.t, err)
	for _, family := range families {
		for _, sample := range family.GetMetric() {
			matches := 0
			for _, label := range sample.GetLabel() {
				if slices.Contains(labels, label.GetValue()) {
					matches++
				}
			}
			if family.GetName() == name && matches == len(labels) {
				sum += sample.GetCounter().GetValue() + sample.GetGauge().GetValue()
			}
		}
	}
	return sum
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, testnode.Patience, 5*time.Millisecond, what)
}

// socket speaks the raw protocol.
type socket struct {
	*websocket.Conn
	t      *testing.T
	ctx    context.Context
	lastID int
	unread []object // what came while another frame was awaited
}

func (n node) dial(bearer string) *socket {
	n.t.Helper()
	s, status := n.tryDial(nil)
	require.Equal(n.t, http.StatusSwitchingProtocols, status)
	if bearer != "" {
		s.call("auth", object{"token": bearer}).has(n.t, "ok", true)
	}
	return s
}

func (n node) tryDial(header http.Header) (*socket, int) {
	n.t.Helper()
	ctx, cancel := context.WithTimeout(n.t.Context(), testnode.Patience)
	n.t.Cleanup(cancel)
	conn, answer, err := websocket.Dial(ctx, n.URL+"/v1/ws", &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // the library does
	require.NotNil(n.t, answer, err)
	if err != nil {
		return nil, answer.StatusCode
	}
	conn.SetReadLimit(-1)
	n.t.Cleanup(func() { conn.CloseNow() })
	return &socket{Conn: conn, t: n.t, ctx: ctx}, answer.StatusCode
}

func (s *socket) write(frame string) {
	s.t.Helper()
	require.NoError(s.t, s.Write(s.ctx, websocket.MessageText, []byte(frame)))
}

func (s *socket) send(op string, fields object) int {
	s.t.Helper()
	s.lastID++
	request := object{"id": s.lastID, "op": op}
	maps.Copy(request, fields)
	frame, err := json.Marshal(request)
	require.NoError(s.t, err)
	s.write(string(frame))
	return s.lastID
}

func (s *socket) call(op string, fields object) object {
	s.t.Helper()
	return s.await("type", "reply", "id", s.send(op, fields))
}

// await returns the first frame that has the pairs of path and value.
func (s *socket) await(pairs ...any) object {
	s.t.Helper()
	for i := 0; ; i++ {
		if i == len(s.unread) {
			_, raw, err := s.Read(s.ctx)
			require.NoError(s.t, err, "awaiting %v", pairs)
			s.unread = append(s.unread, nil)
			require.NoError(s.t, json.Unmarshal(raw, &s.unread[i]))
		}
		frame, matches := s.unread[i], true
		for p := 0; p < len(pairs); p += 2 {
			matches = matches && frame.text(pairs[p].(string)) == fmt.Sprint(pairs[p+1])
		}
		if matches {
			s.unread = slices.Delete(s.unread, i, i+1)
			return frame
		}
	}
}

// closeCode reads until the server closes.
func (s *socket) closeCode() int {
	for {
		if _, _, err := s.Read(s.ctx); err != nil {
			return int(websocket.CloseStatus(err))
		}
	}
}

func holding(slot string) object {
	return object{"lot": "east", "slot": slot, "minutes": 60, "key": "key " + slot}
}

// slowLots holds back the answers to holds until it is released.
type slowLots struct {
	reservation.Router
	arrived, release chan struct{}
}

func newSlowLots() *slowLots {
	return &slowLots{arrived: make(chan struct{}, 2000), release: make(chan struct{})}
}

func (l *slowLots) install(o *server.Options) { l.Router, o.Router = o.Router, l }

func (l *slowLots) Submit(lot string, command reservation.Command, done func(reservation.Result, error)) {
	if _, isHold := command.(reservation.Hold); !isHold {
		l.Router.Submit(lot, command, done)
		return
	}
	l.arrived <- struct{}{}
	go func() {
		<-l.release
		l.Router.Submit(lot, command, done)
	}()
}
