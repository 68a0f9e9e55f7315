package link

import (
	"context"
	"net/http"

	"github.com/coder/websocket"
)

// Serve answers one node's requests until the connection or ctx ends. handle
// must not block, and must call answer exactly once, from any goroutine.
func Serve[Q, A any](ctx context.Context, w http.ResponseWriter, r *http.Request, self Identity, handle func(request Q, answer func(A))) error {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return err
	}
	defer conn.CloseNow()
	greeting, cancel := context.WithTimeout(ctx, handshakeTimeout)
	s, err := handshake(greeting, conn, self, false)
	cancel()
	if err != nil {
		return err
	}

	// A request keeps its place in inFlight until its answer has left the
	// queue, so the queue always has room and answering never blocks.
	inFlight := make(chan struct{}, maxInFlight)
	answers := make(chan *item[A], maxInFlight)
	ctx, stop := context.WithCancelCause(ctx)
	written := make(chan struct{})
	go func() {
		defer close(written)
		stop(writeAnswers(ctx, s, answers, inFlight))
	}()
	for ctx.Err() == nil {
		var request item[Q]
		if err := s.read(ctx, &request); err != nil {
			stop(err)
			break
		}
		select {
		case inFlight <- struct{}{}:
			handle(request.Body, func(answer A) { answers <- &item[A]{request.ID, answer} })
		case <-ctx.Done():
		}
	}
	<-written
	return context.Cause(ctx)
}

func writeAnswers[A any](ctx context.Context, s *stream, answers <-chan *item[A], inFlight <-chan struct{}) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case answer := <-answers:
			<-inFlight
			err := s.write(ctx, answer)
			if err == nil && len(answers) == 0 {
				err = s.flush(ctx)
			}
			if err != nil {
				return err
			}
		}
	}
}
