package cluster

import (
	"context"
	"encoding/gob"
	"net/http"

	"parklock/reservation"
	"parklock/reservation/cluster/internal/link"
)

const linkPath = "/internal/link"

func init() {
	for _, command := range reservation.Commands() {
		gob.Register(command)
	}
}

// request is what one node asks of another. Nodes of neighbouring releases
// talk during an upgrade, so kinds and fields are only ever added.
type request struct {
	Kind    requestKind
	Lot     string
	Command reservation.Command
	From    string // the owner that an adopted lot is taken from
}

type requestKind uint8

const (
	askCommand requestKind = iota
	askWilling
	askSnapshot
	askAdopt
)

type answer struct {
	Result  reservation.Result
	Refusal *reservation.Error
}

func newAnswer(result reservation.Result, err error) answer {
	if err != nil {
		return answer{Refusal: reservation.AsError(err)}
	}
	return answer{Result: result}
}

func (a answer) outcome() (reservation.Result, error) {
	switch {
	case a.Refusal == nil:
		return a.Result, nil
	case *a.Refusal == *reservation.ErrNotHere:
		return reservation.Result{}, reservation.ErrNotHere
	default:
		return reservation.Result{}, a.Refusal
	}
}

var notHere = answer{Refusal: reservation.ErrNotHere}

func (n *Node) identity(name string) link.Identity {
	return link.Identity{Name: n.options.Deployment + " " + name, Secret: n.options.Secret}
}

// Handler serves the other nodes. Mount it at /internal/ on the advertised address.
func (n *Node) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+linkPath, func(w http.ResponseWriter, r *http.Request) {
		err := link.Serve(n.life, w, r, n.identity(n.name), n.handle)
		n.log.Debug("link ended", "from", r.RemoteAddr, "error", err)
	})
	return mux
}

// handle never forwards: a command makes one hop, so it cannot go round in circles.
func (n *Node) handle(r request, reply func(answer)) {
	switch r.Kind {
	case askCommand:
		if !n.local.TrySubmit(r.Lot, r.Command, func(result reservation.Result, err error) { reply(newAnswer(result, err)) }) {
			reply(notHere)
		}
	case askWilling:
		if n.willing() {
			reply(answer{})
		} else {
			reply(notHere)
		}
	case askSnapshot:
		n.spawn(func(context.Context) {
			reply(answer{Result: reservation.Result{Snapshot: n.lot(r.Lot).localSnapshot()}})
		})
	case askAdopt:
		if !n.willing() {
			reply(notHere)
			return
		}
		n.spawn(func(ctx context.Context) {
			reply(newAnswer(reservation.Result{}, n.adopt(ctx, n.lot(r.Lot), r.From)))
		})
	default:
		reply(answer{Refusal: reservation.Errorf(reservation.BadRequest, "this release does not know request kind %d", r.Kind)})
	}
}
