package server

import (
	"context"
	"sync"
	"time"
)

const (
	// pingGroups spreads the pings over their interval.
	pingGroups = 30
	// drainStep is the longest pause between two closes, so that a quiet node stops at once.
	drainStep = 2 * time.Millisecond
)

// stream is a long-lived connection: a WebSocket, or Server-Sent Events. None
// of its methods waits for the client.
type stream interface {
	ping(frame []byte)
	leave() // once its requests are answered
	cut()   // now
}

// seat is a stream's place on this node.
type seat struct {
	number             uint64
	transport, address string
}

// streams are the open streams, which net/http neither pings nor closes.
type streams struct {
	mu       sync.Mutex
	groups   [pingGroups]map[uint64]stream
	numbered uint64
	draining bool
	seated   sync.WaitGroup
}

// takeSeat admits a stream. It is followed by streams.add and, in any case, freeSeat.
func (s *Server) takeSeat(transport, address string) (seat, error) {
	s.streams.mu.Lock()
	defer s.streams.mu.Unlock()
	if s.streams.draining {
		return seat{}, errShuttingDown
	}
	if err := s.admission.Connect(address); err != nil {
		return seat{}, err
	}
	s.streams.seated.Add(1)
	s.streams.numbered++
	s.metrics.connections.WithLabelValues(transport).Inc()
	return seat{s.streams.numbered, transport, address}, nil
}

func (s *Server) freeSeat(at seat) {
	s.streams.mu.Lock()
	defer s.streams.mu.Unlock()
	delete(s.streams.groups[at.number%pingGroups], at.number)
	s.admission.Disconnect(at.address)
	s.metrics.connections.WithLabelValues(at.transport).Dec()
	s.streams.seated.Done()
}

func (all *streams) add(at seat, one stream) {
	all.mu.Lock()
	defer all.mu.Unlock()
	group := &all.groups[at.number%pingGroups]
	if *group == nil {
		*group = map[uint64]stream{}
	}
	(*group)[at.number] = one
	if all.draining {
		one.leave()
	}
}

// list returns the streams of the groups from first up to, but not including, last.
func (all *streams) list(first, last int) (list []stream) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, group := range all.groups[first:last] {
		for _, one := range group {
			list = append(list, one)
		}
	}
	return list
}

func (all *streams) isDraining() bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.draining
}

// ping uses one ticker for all streams.
func (s *Server) ping(ctx context.Context) {
	group := 0
	every(ctx, s.options.PingInterval/pingGroups, func() {
		frame := pingFrame(s.now())
		for _, one := range s.streams.list(group, group+1) {
			one.ping(frame)
		}
		group = (group + 1) % pingGroups
	})
}

// drain spreads the closes, so that the other nodes are not met by all the clients at once.
func (all *streams) drain(ctx context.Context, period time.Duration) error {
	all.mu.Lock()
	all.draining = true
	all.mu.Unlock()

	open, began := all.list(0, pingGroups), time.Now()
	step := min(period/time.Duration(len(open)+1), drainStep)
	for i, one := range open {
		if ctx.Err() == nil {
			time.Sleep(time.Until(began.Add(time.Duration(i) * step)))
		}
		one.leave()
	}
	empty := make(chan struct{})
	go func() {
		all.seated.Wait()
		close(empty)
	}()
	select {
	case <-empty:
		return nil
	case <-ctx.Done():
		for _, one := range all.list(0, pingGroups) {
			one.cut()
		}
		return ctx.Err()
	}
}
