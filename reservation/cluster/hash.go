package cluster

import (
	"context"
	_ "embed" // for the script
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"parklock/reservation"
)

const (
	// writePause lets the commits of a rush merge into fewer scripts.
	writePause = 10 * time.Millisecond
	// A pipeline closes at either bound.
	maxPipelineLots, maxPipelineSlots = 256, 50_000
)

//go:embed stock.lua
var stockScript string

var stockValues = map[reservation.SlotState]string{
	reservation.SlotFree:     "AVAILABLE",
	reservation.SlotHeld:     "LOCKED",
	reservation.SlotReserved: "RESERVED",
	reservation.SlotOccupied: "OCCUPIED",
	reservation.SlotClosed:   "CLOSED",
}

var stockStates = func() slotStates {
	states := slotStates{}
	for state, value := range stockValues {
		states[value] = state
	}
	return states
}()

// sighting is a position that Redis showed, and when.
type sighting struct {
	epoch, seq int64
	at         time.Time
}

// stockQueue lists the stocks that are due a write, each at most once.
type stockQueue struct {
	wake   signal
	mu     sync.Mutex
	writes []stockWrite
}

type stockWrite struct {
	lot   *lot
	stock *stock // it outlives the lot's stay on this node until it is written
	reply *redis.Cmd
}

// add needs l.mu. With nothing to say, the write checks that the hash is still there.
func (q *stockQueue) add(l *lot, s *stock) {
	if s.queued {
		return
	}
	s.queued = true
	q.mu.Lock()
	q.writes = append(q.writes, stockWrite{lot: l, stock: s})
	q.mu.Unlock()
	q.wake.raise()
}

func (q *stockQueue) take() []stockWrite {
	q.mu.Lock()
	defer q.mu.Unlock()
	writes := q.writes
	q.writes = nil
	return writes
}

func (n *Node) writeStock(ctx context.Context) {
	for n.unwritten.wake.wait(ctx) {
		for !n.redisUp.Load() {
			if !pause(ctx, tick/5) {
				return
			}
		}
		// A write that has begun is finished, or the last news before a shutdown would be lost.
		n.flushStock(context.WithoutCancel(ctx))
		pause(ctx, writePause)
	}
}

func (n *Node) flushStock(ctx context.Context) {
	writes := n.unwritten.take()
	for len(writes) > 0 {
		pipe := n.redis.Pipeline()
		count, slots := 0, 0
		for ; count < min(len(writes), maxPipelineLots) && slots < maxPipelineSlots; count++ {
			slots += n.prepareWrite(ctx, pipe, &writes[count])
		}
		timed, cancel := context.WithTimeout(ctx, 2*redisTimeout)
		_, err := pipe.Exec(timed)
		cancel()
		for _, write := range writes[:count] {
			n.finishWrite(write)
		}
		writes = writes[count:]
		if err != nil {
			n.log.Debug("stock not written", "error", err)
			n.abandonWrites(writes)
			return
		}
	}
}

// abandonWrites leaves the stocks to the next pass, so that an outage costs one timeout.
func (n *Node) abandonWrites(writes []stockWrite) {
	for _, write := range writes {
		write.lot.mu.Lock()
		write.stock.queued = false
		write.lot.mu.Unlock()
	}
}

// prepareWrite adds the lot's script to the pipeline, and returns how many slots it sets.
func (n *Node) prepareWrite(ctx context.Context, pipe redis.Pipeliner, write *stockWrite) int {
	l, s := write.lot, write.stock
	l.mu.Lock()
	told, p, overrule := s.takeNews(l.id), s.picture, s.overrule
	if told.Full {
		p, s.overrule = p.clone(), 0
	}
	l.mu.Unlock()

	changes := told.Changes
	if told.Full {
		changes = p.snapshot().Slots
	}
	var payload []byte
	if told.Full || told.Seq != told.Prev {
		payload = told.encode(n.name)
	}
	args := make([]any, 0, 11+2*len(changes))
	args = append(args, n.options.Deployment, n.name, told.Epoch, told.Prev, told.Seq, p.revision, len(p.base),
		told.Full, overrule, n.keys.channel(), payload)
	for _, change := range changes {
		args = append(args, change.Slot, stockValues[change.State])
	}
	// Not EvalSha: a restart empties the script cache, and a pipeline cannot fall back.
	write.reply = pipe.Eval(ctx, stockScript, []string{n.keys.stock(l.id), n.keys.position(l.id)}, args...)
	return len(changes)
}

func (n *Node) finishWrite(write stockWrite) {
	reply, err := write.reply.StringSlice()
	if err != nil {
		return
	}
	l, s := write.lot, write.stock
	l.mu.Lock()
	defer l.mu.Unlock()
	switch reply[0] {
	case "gap":
		s.unsent.Full = true
		n.unwritten.add(l, s)
	case "ahead":
		if s.ahead == nil {
			epoch, _ := strconv.ParseInt(reply[1], 10, 64) // the script has compared both as numbers
			seq, _ := strconv.ParseInt(reply[2], 10, 64)
			s.ahead = &sighting{epoch, seq, time.Now()}
		}
	}
}

// checkStock has the hash checked, given the lot's row as read after began. It needs l.mu.
func (n *Node) checkStock(l *lot, row reservation.Entry, began time.Time) {
	s := l.stock
	if s.ahead != nil && s.ahead.at.Before(began) {
		// Only what was committed gets to Redis, so it is ahead of SQL only after a restore.
		if s.ahead.epoch > row.Epoch || s.ahead.seq > row.Seq {
			s.overrule, s.unsent.Full = s.ahead.seq, true
		}
		s.ahead = nil
	}
	n.unwritten.add(l, s)
}

// readHash returns the lot's state as the given owner wrote it, with the slots in no order.
func (n *Node) readHash(ctx context.Context, lot, owner string) (*reservation.Snapshot, error) {
	ctx, cancel := context.WithTimeout(ctx, redisTimeout)
	defer cancel()
	pipe := n.redis.TxPipeline()
	position, values := pipe.HGetAll(ctx, n.keys.position(lot)), pipe.HGetAll(ctx, n.keys.stock(lot))
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, err
	}
	var at struct {
		Owner    string `redis:"owner"`
		Epoch    int64  `redis:"epoch"`
		Seq      int64  `redis:"seq"`
		Revision int64  `redis:"revision"`
	}
	if err := position.Scan(&at); err != nil {
		return nil, err
	}
	if at.Owner != owner {
		return nil, errors.New("the lot's owner has not written the hash")
	}
	snapshot := &reservation.Snapshot{Epoch: at.Epoch, Seq: at.Seq, Revision: at.Revision}
	for slot, value := range values.Val() {
		state, ok := stockStates[value]
		if !ok {
			return nil, fmt.Errorf("the hash has the value %.32q", value)
		}
		snapshot.Slots = append(snapshot.Slots, reservation.Change{Slot: slot, State: state})
	}
	return snapshot, nil
}
