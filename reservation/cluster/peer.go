package cluster

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"parklock/reservation"
	"parklock/reservation/cluster/internal/link"
)

const (
	probePause   = tick / 2
	probeTimeout = leaseTime / 2
	// forgetAfter is how long a silent node is still probed once nothing mentions it.
	forgetAfter = 5 * time.Second
)

// peerState is what this node's probes say about another.
type peerState int32

const (
	unprobed  peerState = iota
	willing             // it answers, and takes lots
	unwilling           // it answers, but is draining or cut off from SQL
	silent              // two probes in a row failed
)

// peer is another process, known from an announcement or from a lot's row.
type peer struct {
	name string
	link *link.Client[request, answer]

	probed atomic.Int32
	// heard is its last message through Redis, mentioned the last time that
	// anything named it, and unfit the last time that it was not willing.
	heard, mentioned, unfit moment
}

func (p *peer) state() peerState { return peerState(p.probed.Load()) }

func (p *peer) call(ctx context.Context, r request) (reservation.Result, error) {
	a, err := p.link.Call(ctx, r)
	if err != nil {
		return reservation.Result{}, err
	}
	return a.outcome()
}

// peer returns the named node, and starts to probe it if it is new.
func (n *Node) peer(name string) *peer {
	n.mu.RLock()
	p := n.peers[name]
	n.mu.RUnlock()
	if p != nil {
		return p
	}

	p = &peer{name: name, link: link.NewClient[request, answer](addressOf(name)+linkPath, n.identity(name))}
	p.mentioned.mark()
	p.unfit.mark()
	if addressOf(name) == "" {
		p.probed.Store(int32(silent))
	}
	n.mu.Lock()
	rival := n.peers[name]
	if rival == nil {
		n.peers[name] = p
	}
	n.mu.Unlock()
	if rival != nil {
		return rival
	}
	n.spawn(func(ctx context.Context) {
		ctx, forget := context.WithCancel(ctx)
		n.spawn(func(context.Context) { p.link.Run(ctx) })
		n.watch(ctx, p)
		forget()
		n.mu.Lock()
		delete(n.peers, name)
		n.mu.Unlock()
	})
	return p
}

// watch probes a peer for as long as it answers or is mentioned. It counts
// failures and not time, so a node that was frozen itself accuses nobody.
func (n *Node) watch(ctx context.Context, p *peer) {
	var answered, complained moment
	for p.state() != silent || p.mentioned.within(forgetAfter) || p.heard.within(forgetAfter) {
		state, err := p.probe(ctx)
		if err != nil {
			state, err = p.probe(ctx)
		}
		if ctx.Err() != nil {
			return
		}
		if state != willing {
			p.unfit.mark()
		}
		was := peerState(p.probed.Swap(int32(state)))
		if was != state {
			n.passNow.raise()
		}
		if err == nil {
			answered.mark()
		} else {
			p.link.HangUp()
			// One that drained and left is no news. One that still announces itself is misconfigured, or cut off.
			outOfReach := p.heard.within(tick) && !answered.within(leaseTime)
			if was == willing || outOfReach && !complained.within(time.Minute) {
				complained.mark()
				n.log.Warn("node does not answer at its advertised address", "node", p.name, "error", err)
			}
		}
		pause(ctx, probePause)
	}
}

func (p *peer) probe(ctx context.Context) (peerState, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	switch a, err := p.link.Call(ctx, request{Kind: askWilling}); {
	case err != nil:
		return silent, err
	case a.Refusal != nil:
		return unwilling, nil
	default:
		return willing, nil
	}
}

func (n *Node) allPeers() []*peer {
	n.mu.RLock()
	defer n.mu.RUnlock()
	return slices.Collect(maps.Values(n.peers))
}

// candidates lists the nodes that can take lots, this one included.
func (n *Node) candidates() []string {
	var names []string
	if n.willing() {
		names = append(names, n.name)
	}
	for _, p := range n.allPeers() {
		if p.state() == willing {
			names = append(names, p.name)
		}
	}
	return names
}
