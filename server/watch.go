package server

import (
	"context"

	"parklock/hub"
)

var views = map[string]hub.View{"": hub.Slots, "slots": hub.Slots, "counts": hub.Counts}

// watch handles subscribe and unsubscribe.
func (n *session) watch(r *request) {
	s := n.server
	view, known := views[r.View]
	switch {
	case r.Lot == "":
		n.reply(r.Op, r, answer{}, badRequest("lot must be an id"))
	case !known:
		n.reply(r.Op, r, answer{}, badRequest("view must be slots or counts"))
	case r.Op == "unsubscribe":
		n.out.Unsubscribe(r.Lot, view)
		n.reply(r.Op, r, answer{}, nil)
	default:
		if err := s.admission.Request(publicRules, "", n.caller.address, s.options.Now()); err != nil {
			n.reply(r.Op, r, answer{}, err)
		} else if _, heard := s.options.Hub.Lot(r.Lot); heard {
			n.subscribe(r, view, nil)
		} else {
			n.later(r, func(ctx context.Context) { n.subscribe(r, view, s.announce(ctx, r.Lot)) })
		}
	}
}

// subscribe replies with err, if there is one. Else the hub sends the reply, so
// that it comes just before the view.
func (n *session) subscribe(r *request, view hub.View, err error) {
	if err == nil {
		err = n.out.Subscribe(r.Lot, view, replyFrame(r.ID, answer{Time: n.server.now()}, nil))
	}
	if err != nil {
		n.reply(r.Op, r, answer{}, err)
		return
	}
	_ = n.server.outcome(r.Op, nil)
	n.end()
}

// announce makes sure that the hub knows a stored lot. One that was just made
// on another node is in SQL before its first update arrives here.
func (s *Server) announce(ctx context.Context, lot string) error {
	if _, heard := s.options.Hub.Lot(lot); heard {
		return nil
	}
	if err := s.lookups.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.lookups.Release(1)
	if _, heard := s.options.Hub.Lot(lot); heard {
		return nil
	}
	if _, _, err := s.options.Records.Config(ctx, lot); err != nil {
		return err
	}
	s.options.Hub.Announce(lot)
	return nil
}
