package bench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"

	"parklock/cmd/parkbench/internal/load"
	"parklock/cmd/parkbench/internal/rig"
	"parklock/reservation/sqlstore"
)

type contestant string

const (
	onStack    contestant = "parklock"
	onSQLite   contestant = "parklock-embedded"
	locks      contestant = "locks"
	lua        contestant = "lua"
	echo       contestant = "echo"
	centrifuge contestant = "centrifuge"
	merged     contestant = "centrifuge-merged"
)

var (
	contestants = []contestant{onStack, onSQLite, locks, lua, echo, centrifuge, merged}
	bothModes   = []contestant{onStack, onSQLite}
)

func (c contestant) isProduct() bool { return c == onStack || c == onSQLite }

// server is a contestant's process, on empty storage, with one lot.
type server struct {
	*rig.Node
	bench   *bench
	who     contestant
	storage *rig.Storage
	lot     string
	slots   int

	crowds    []*load.Crowd
	audiences []*load.Audience
	seeded    load.Tally // reservations that no crowd made
}

func (b *bench) withStorage(ctx context.Context, who contestant, use func(*rig.Storage) error) (err error) {
	var stack rig.Stack
	if who == onStack || who == locks || who == lua {
		stack = b.Stack
	}
	storage, err := rig.NewStorage(ctx, stack)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, storage.Close()) }()
	return use(storage)
}

// withServer runs a trial, kills the server, and then checks what it has stored.
func (b *bench) withServer(ctx context.Context, who contestant, slots int, trial func(*server) (figures, error)) (f figures, err error) {
	err = b.withStorage(ctx, who, func(storage *rig.Storage) error {
		s := &server{bench: b, who: who, storage: storage, lot: storage.Name, slots: slots}
		defer s.kill()
		if err := s.start(ctx); err != nil {
			return err
		}
		if f, err = trial(s); err != nil {
			return err
		}
		s.kill()
		return s.audit(ctx)
	})
	return f, err
}

func (s *server) start(ctx context.Context) (err error) {
	if !s.who.isProduct() {
		return s.startPeer(ctx)
	}
	if s.Node, err = s.storage.Serve(ctx, s.bench.Binary); err != nil {
		return err
	}
	return errors.Join(s.admit(ctx, 0), s.Put(ctx, "/v1/lots/"+s.lot, load.Lot(s.slots)))
}

func (s *server) startPeer(ctx context.Context) error {
	address, err := rig.FreeAddress()
	if err != nil {
		return err
	}
	process, err := rig.Start(filepath.Join(s.storage.Dir, "peer.log"), s.bench.peerBinary,
		[]string{"-design", string(s.who), "-listen", address, "-data", s.storage.Dir, "-lot", s.lot, "-slots", strconv.Itoa(s.slots)},
		"PARKLOCK_MYSQL="+s.storage.MySQL, "PARKLOCK_REDIS="+s.storage.Redis, "PARKLOCK_KAFKA="+s.storage.Kafka)
	if err != nil {
		return err
	}
	s.Node = &rig.Node{Process: process, Address: address}
	return process.AwaitReady(ctx, address)
}

// admit turns off every limit but the node's, which zero turns off too.
func (s *server) admit(ctx context.Context, perSecond int) error {
	return s.Put(ctx, "/v1/limits", map[string]int{
		"driver_per_second": 0, "address_per_second": 0, "connections_per_address": 0, "cluster_holds_per_second": 0,
		"node_per_second": perSecond,
	})
}

func (s *server) meter() meter { return meter(s.PID()) }

// kill goes first, so that the generator's ports are free again at once.
func (s *server) kill() {
	if s.Node != nil {
		s.Kill()
	}
	s.disconnect()
}

func (s *server) disconnect() {
	for _, crowd := range s.crowds {
		crowd.Close()
	}
	for _, audience := range s.audiences {
		audience.Close()
	}
}

func (s *server) gather(ctx context.Context, plan load.Plan) (*load.Crowd, error) {
	plan.Address, plan.Lot, plan.Slots = s.Address, s.lot, s.slots
	crowd, err := load.Gather(ctx, plan)
	if err == nil {
		s.crowds = append(s.crowds, crowd)
	}
	return crowd, err
}

func (s *server) watch(ctx context.Context, watchers int) (*load.Audience, error) {
	feed := load.LotFeed(s.Address, s.lot)
	if s.who == centrifuge || s.who == merged {
		feed.Path, feed.Hello = "/centrifuge", `{"id":1,"connect":{}}`
	}
	audience, err := load.Watch(ctx, feed, watchers)
	if err == nil {
		s.audiences = append(s.audiences, audience)
	}
	return audience, err
}

func (s *server) openStore(ctx context.Context, readOnly bool) (*sqlstore.Store, error) {
	return sqlstore.Open(ctx, sqlstore.Options{MySQL: s.storage.MySQL, Dir: s.storage.Dir, ReadOnly: readOnly})
}

// audit checks the promises, and that the store has every write that was acknowledged.
func (s *server) audit(ctx context.Context) error {
	if s.who == echo {
		return nil
	}
	if err := s.storage.Audit(ctx, s.bench.Binary); err != nil {
		return err
	}
	store, err := s.openStore(ctx, true)
	if err != nil {
		return err
	}
	defer store.Close()
	var made, ended int
	err = store.Reader().QueryRowContext(ctx, "SELECT COUNT(*), COUNT(NULLIF(ended_at, 0)) FROM reservations").Scan(&made, &ended)
	if err != nil {
		return err
	}
	tallies := []load.Tally{s.seeded}
	for _, crowd := range s.crowds {
		tallies = append(tallies, crowd.Total())
	}
	return checkStored(made, ended, tallies...)
}

func checkStored(made, ended int, tallies ...load.Tally) error {
	var holds, cancels, unsure int
	for _, t := range tallies {
		holds, cancels, unsure = holds+t.Holds, cancels+t.Cancels, unsure+t.Unknown+t.Unanswered
	}
	if made < holds || made > holds+unsure || ended < cancels {
		return fmt.Errorf("the store has %d reservations, %d of them ended; but %d holds and %d cancels were acknowledged, and %d requests are in doubt",
			made, ended, holds, cancels, unsure)
	}
	return nil
}
