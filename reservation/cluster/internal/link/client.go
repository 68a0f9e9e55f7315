package link

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
)

// The ways in which a request fails.
var (
	// ErrFull and ErrNotSent say that the request did not leave this node.
	ErrFull    = errors.New("too many requests are under way")
	ErrNotSent = errors.New("cannot connect")
	// ErrNoAnswer says that the request may have taken effect.
	ErrNoAnswer = errors.New("no answer")
)

// urgentRoom is the part of maxInFlight that only urgent requests may use.
const urgentRoom = maxInFlight / 4

// direct ignores proxy settings and redirects: a node is where it says it is.
var direct = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Client sends requests of type Q to one node, which gives answers of type A.
// It connects when it has something to send, and is safe for concurrent use.
type Client[Q, A any] struct {
	url    string
	callee Identity
	wake   chan struct{}

	mu      sync.Mutex
	queued  []*call[Q, A]
	sent    map[uint64]*call[Q, A]
	lastID  uint64
	hangUp  context.CancelFunc
	stopped bool
}

type call[Q, A any] struct {
	item[Q]
	done     func(A, error)
	deadline time.Time
}

// NewClient returns a Client whose requests wait for Run.
func NewClient[Q, A any](url string, callee Identity) *Client[Q, A] {
	return &Client[Q, A]{
		url: url, callee: callee,
		wake: make(chan struct{}, 1), sent: map[uint64]*call[Q, A]{}, hangUp: func() {},
	}
}

// Send never blocks. It calls done exactly once; done must not block.
func (c *Client[Q, A]) Send(request Q, urgent bool, done func(A, error)) {
	if err := c.enqueue(request, urgent, done); err != nil {
		var none A
		done(none, err)
		return
	}
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *Client[Q, A]) enqueue(request Q, urgent bool, done func(A, error)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	room := maxInFlight - len(c.queued) - len(c.sent)
	switch {
	case c.stopped:
		return ErrNotSent
	case room == 0, room <= urgentRoom && !urgent:
		return ErrFull
	}
	c.lastID++
	c.queued = append(c.queued, &call[Q, A]{item: item[Q]{c.lastID, request}, done: done})
	return nil
}

// Call sends an urgent request and waits for its answer.
func (c *Client[Q, A]) Call(ctx context.Context, request Q) (A, error) {
	var (
		answer, none A
		failure      = make(chan error, 1)
	)
	c.Send(request, true, func(a A, err error) {
		answer = a
		failure <- err
	})
	select {
	case err := <-failure:
		return answer, err
	case <-ctx.Done():
		return none, ErrNoAnswer
	}
}

// HangUp gives up the present connection and the requests on it.
func (c *Client[Q, A]) HangUp() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hangUp()
}

// Run carries the requests until ctx ends, and then fails all that remain.
func (c *Client[Q, A]) Run(ctx context.Context) {
	for {
		select {
		case <-c.wake:
			err := c.converse(ctx)
			c.failSent(time.Now().Add(answerTimeout))
			c.failQueued(fmt.Errorf("%w: %w", ErrNotSent, err))
		case <-ctx.Done():
			c.mu.Lock()
			c.stopped = true
			c.mu.Unlock()
			c.failQueued(ErrNotSent)
			return
		}
	}
}

// converse runs one connection, and returns why it ended.
func (c *Client[Q, A]) converse(ctx context.Context) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	c.mu.Lock()
	c.hangUp = hangUp
	c.mu.Unlock()

	greeting, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	conn, _, err := websocket.Dial(greeting, c.url, &websocket.DialOptions{HTTPClient: direct}) //nolint:bodyclose // Dial owns the body
	if err != nil {
		return err
	}
	defer conn.CloseNow()
	s, err := handshake(greeting, conn, c.callee, true)
	if err != nil {
		return err
	}

	var reader sync.WaitGroup
	reader.Go(func() {
		c.readAnswers(ctx, s)
		hangUp()
	})
	err = c.writeRequests(ctx, s)
	hangUp()
	reader.Wait()
	return err
}

func (c *Client[Q, A]) writeRequests(ctx context.Context, s *stream) error {
	sweep := time.NewTicker(answerTimeout / 10)
	defer sweep.Stop()
	for ctx.Err() == nil {
		batch := c.takeBatch()
		for _, call := range batch {
			if err := s.write(ctx, &call.item); err != nil {
				return err
			}
		}
		if len(batch) > 0 {
			if err := s.flush(ctx); err != nil {
				return err
			}
		}
		select {
		case <-c.wake:
		case now := <-sweep.C:
			c.failSent(now)
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// takeBatch counts the queued requests as sent, since from here on they may arrive.
func (c *Client[Q, A]) takeBatch() []*call[Q, A] {
	deadline := time.Now().Add(answerTimeout)
	c.mu.Lock()
	defer c.mu.Unlock()
	batch := c.queued
	c.queued = nil
	for _, call := range batch {
		call.deadline = deadline
		c.sent[call.ID] = call
	}
	return batch
}

func (c *Client[Q, A]) readAnswers(ctx context.Context, s *stream) {
	for {
		var answer item[A]
		if s.read(ctx, &answer) != nil {
			return
		}
		c.mu.Lock()
		call := c.sent[answer.ID]
		delete(c.sent, answer.ID)
		c.mu.Unlock()
		if call != nil {
			call.done(answer.Body, nil)
		}
	}
}

// failSent gives up on the answers that are due by the given time.
func (c *Client[Q, A]) failSent(by time.Time) {
	var overdue []*call[Q, A]
	c.mu.Lock()
	for id, call := range c.sent {
		if !call.deadline.After(by) {
			overdue = append(overdue, call)
			delete(c.sent, id)
		}
	}
	c.mu.Unlock()
	fail(overdue, ErrNoAnswer)
}

func (c *Client[Q, A]) failQueued(err error) {
	c.mu.Lock()
	queued := c.queued
	c.queued = nil
	c.mu.Unlock()
	fail(queued, err)
}

func fail[Q, A any](calls []*call[Q, A], err error) {
	var none A
	for _, call := range calls {
		call.done(none, err)
	}
}
