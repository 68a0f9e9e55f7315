package server

import (
	"errors"
	"strconv"
	"sync/atomic"

	"github.com/labstack/echo/v4"

	"parklock/hub"
	"parklock/reservation"
)

const (
	// maxInFlight bounds one connection's pipeline.
	maxInFlight = 1024
	// maxFetches bounds those of its requests that wait for SQL or a payment provider.
	maxFetches = 64
	// maxSilentPings is how many pings in a row may go unanswered, or unwritten.
	maxSilentPings = 3
)

var (
	errPipelineFull = &reservation.Error{Code: reservation.Busy, Message: "this connection has too many requests in flight", RetryAfterMS: 100}
	errShuttingDown = &reservation.Error{Code: reservation.Busy, Message: "the node is shutting down", RetryAfterMS: 250}
	errOtherOrigin  = reservation.Errorf(reservation.Forbidden, "pages from this origin may not connect")
)

// session is one WebSocket. Its only standing goroutine is the reader.
type session struct {
	socket
	server *Server
	out    *hub.Conn
	seat   seat
	// caller belongs to the reader, which replaces it and never changes it.
	caller *caller

	inFlight, fetches        atomic.Int32
	silentPings, unsentPings atomic.Int32
	leaving                  atomic.Bool
}

// openSocket returns as soon as the socket is open, so that net/http can free
// the request, its buffers and its goroutine.
func (s *Server) openSocket(c echo.Context) error {
	r := c.Request()
	if !s.edge.allows(r) {
		return errOtherOrigin
	}
	n := &session{server: s, caller: s.edge.caller(r)}
	var err error
	if n.seat, err = s.takeSeat("websocket", n.caller.address); err != nil {
		return err
	}
	if n.accept(c.Response(), r) != nil {
		s.freeSeat(n.seat)
		c.Set(outcomeKey, badRequest("not a WebSocket handshake"))
		return nil //nolint:nilerr // accept has answered
	}
	n.out = s.options.Hub.Connect(n)
	s.streams.add(n.seat, n)
	go n.serve()
	return nil
}

func (n *session) serve() {
	for {
		frame, err := n.read()
		if c, ok := errors.AsType[*closing](err); ok {
			n.hurry()
			n.out.Close(c)
			return
		}
		if err != nil {
			n.out.Abort(err)
			return
		}
		n.silentPings.Store(0)
		mayIdle := n.handle(frame.Bytes())
		buffers.Put(frame)
		if mayIdle {
			// Handling has grown this stack, and the runtime would not shrink it back.
			go n.serve()
			return
		}
	}
}

// begin counts a request as in flight. Whatever it returns, end must follow the reply.
func (n *session) begin() error {
	switch inFlight := n.inFlight.Add(1); {
	case n.leaving.Load():
		return errShuttingDown
	case inFlight > maxInFlight:
		return errPipelineFull
	}
	return nil
}

func (n *session) end() {
	if n.inFlight.Add(-1) == 0 && n.leaving.Load() {
		n.hurry()
		n.out.Close(closeShutdown)
	}
}

func (n *session) leave() {
	n.inFlight.Add(1)
	n.leaving.Store(true)
	n.end()
}

func (n *session) cut() { _ = n.link.Close() }

func (n *session) ping(frame []byte) {
	switch {
	case n.silentPings.Add(1) > maxSilentPings:
		n.out.Abort(closeSilent)
	case n.unsentPings.Add(1) > maxSilentPings: // it talks, but does not read
		n.out.Abort(closeSlow)
	default:
		n.out.Send(frame)
	}
}

// Write implements [hub.Sink].
func (n *session) Write(frames [][]byte) error {
	defer n.unsentPings.Store(0)
	return n.write(frames)
}

// Close implements [hub.Sink].
func (n *session) Close(cause error) {
	if errors.Is(cause, hub.ErrSlow) {
		cause = closeSlow
	}
	if c, ok := errors.AsType[*closing](cause); ok {
		n.server.metrics.closes.WithLabelValues(strconv.Itoa(int(c.code))).Inc()
		n.hurry()
		_ = n.ws.Close(c.code, c.reason) // the client may be gone
	}
	n.ws.CloseNow()
	n.server.freeSeat(n.seat)
}
