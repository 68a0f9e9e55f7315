package server

import (
	"context"
	"runtime/debug"

	"parklock/reservation"
	"parklock/server/internal/admit"
	"parklock/server/token"
)

// invalidOp is the metrics' name for a frame that is no request.
const invalidOp = "invalid"

// handle starts on one frame, and waits for no lot, store or payment provider.
// It reports whether the frame is of a kind after which connections sit idle.
func (n *session) handle(frame []byte) (mayIdle bool) {
	defer n.contain()
	r, err := parseFrame(frame)
	if err == nil && r.Op == "pong" {
		return true
	}
	refusal := n.begin()
	o := ops[r.Op]
	switch {
	case err != nil:
		n.reply(invalidOp, r, answer{}, err)
	case o == nil && r.Op != "auth" && r.Op != "subscribe" && r.Op != "unsubscribe":
		n.reply(invalidOp, r, answer{}, badRequest("op %.32q is not known", r.Op))
	case refusal != nil:
		n.reply(r.Op, r, answer{}, refusal)
	case o != nil:
		n.perform(o, r)
	case r.Op == "auth":
		err := n.authenticate(r.Token)
		n.reply(r.Op, r, answer{Time: n.server.now()}, err)
	default:
		n.watch(r)
	}
	return o == nil
}

// contain makes a panic cost one connection, as net/http does for a request.
func (n *session) contain() {
	if fault := recover(); fault != nil {
		n.server.options.Logger.Error("panic on a socket", "panic", fault, "stack", string(debug.Stack()))
		n.cut()
	}
}

func (n *session) reply(op string, r *request, a answer, err error) {
	n.out.Send(replyFrame(r.ID, a, n.server.outcome(op, err)))
	n.end()
}

func (n *session) perform(o *op, r *request) {
	s, c := n.server, n.caller
	lot, err := s.clear(o, c, r)
	switch {
	case err != nil:
		n.reply(o.name, r, answer{}, err)
	case o.fetch != nil:
		n.later(r, func(ctx context.Context) {
			a, err := s.await(ctx, o, c, lot, r)
			n.reply(o.name, r, a, err)
		})
	default:
		n.out.Expect()
		s.options.Router.Submit(lot, o.command(c, r), func(result reservation.Result, err error) {
			var a answer
			if err == nil {
				a = o.answer(result)
			}
			n.out.Reply(replyFrame(r.ID, a, s.outcome(o.name, err)))
			n.end()
		})
	}
}

// await carries out an op that has been cleared, on a goroutine that may wait.
func (s *Server) await(ctx context.Context, o *op, c *caller, lot string, r *request) (a answer, err error) {
	var result reservation.Result
	if o.command != nil {
		if result, err = reservation.Do(ctx, s.options.Router, lot, o.command(c, r)); err != nil {
			return a, err
		}
	}
	if o.fetch != nil {
		return o.fetch(s, ctx, c, result)
	}
	return o.answer(result), nil
}

// later leaves a request to a goroutine of its own, which must reply.
func (n *session) later(r *request, work func(context.Context)) {
	if n.fetches.Add(1) > maxFetches {
		n.fetches.Add(-1)
		n.reply(r.Op, r, answer{}, errPipelineFull)
		return
	}
	go func() {
		defer n.contain()
		defer n.fetches.Add(-1)
		ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
		defer cancel()
		work(ctx)
	}()
}

// authenticate runs on the reader, because the requests behind it depend on it.
func (n *session) authenticate(bearer string) error {
	s, was := n.server, n.caller
	if bearer == "" {
		return badRequest("token is missing")
	}
	if err := s.admission.Request(admit.Address, "", was.address, s.options.Now()); err != nil {
		return err
	}
	claims, err := s.verify(context.Background(), bearer)
	if err != nil {
		return err
	}
	if claims.Subject != was.Subject && s.options.Now().Before(was.Expires) {
		return reservation.Errorf(reservation.Forbidden, "this connection belongs to another subject")
	}
	n.caller = &caller{Claims: claims, address: was.address, origin: was.origin}
	driver := ""
	if claims.Role == token.Driver {
		driver = claims.Subject
	}
	n.out.Listen(driver, claims.Lots, claims.Expires)
	return nil
}
