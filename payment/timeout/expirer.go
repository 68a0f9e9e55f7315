package timeout

import (
	"container/heap"
	"context"
	"sync"
	"time"

	"parklock/reservation"
)

// maxCommandsPerLot may be under way at once. Records that fall due meanwhile
// are merged, so a burst costs few commands however it is cut into records.
const maxCommandsPerLot = 8

// expirer serves one partition of the last lane. One goroutine owns it, and
// waits on neither a lot nor Kafka. An entry goes from timers to its lot's
// line, into a command, perhaps through a requeue, and is then finished.
type expirer struct {
	*Queue
	cursor *cursor

	weight     int // of all unfinished entries
	timers     timers
	lines      map[string]*line
	unsaved    outcome // waits for the requeue under way to end
	requeueing bool

	tasks    sync.WaitGroup
	answered chan answer
	requeued chan []*entry
}

// line is one lot's due entries.
type line struct {
	entries  []*entry
	commands int // under way
}

// outcome says that the entries are finished once the records are in Kafka.
type outcome struct {
	entries []*entry
	records []record
}

// expire works on one partition of the last lane.
func (q *Queue) expire(ctx context.Context, c *cursor) error {
	ctx, cancel := context.WithCancel(ctx)
	x := &expirer{Queue: q, cursor: c, lines: map[string]*line{}, answered: make(chan answer), requeued: make(chan []*entry)}
	defer x.tasks.Wait()
	defer cancel()

	fetched := make(chan *entry)
	x.tasks.Go(func() { x.run(ctx, fetched) })
	return q.read(ctx, c, func(entries []*entry) {
		for _, e := range entries {
			deliver(ctx, fetched, e)
		}
	})
}

func deliver[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}

func (x *expirer) run(ctx context.Context, fetched <-chan *entry) {
	alarm := time.NewTimer(0)
	defer alarm.Stop()
	for {
		admit := fetched
		if x.weight >= x.maxWeight {
			admit = nil
		}
		select {
		case <-ctx.Done():
			return
		case e := <-admit:
			x.weight += e.weight()
			// A record from beyond the horizon must not keep its room. Its lot will say how long to wait.
			heap.Push(&x.timers, timer{min(e.fireAt(), e.fetchedAt+x.lanes.horizon().Milliseconds()), e})
		case <-alarm.C:
			x.fire(ctx)
		case a := <-x.answered:
			x.settle(ctx, a)
		case entries := <-x.requeued:
			x.requeueing = false
			x.finish(entries)
		}
		x.save(ctx)
		if len(x.timers) > 0 {
			alarm.Reset(millis(x.timers[0].at - x.now()))
		}
	}
}

// fire moves the due entries to their lots.
func (x *expirer) fire(ctx context.Context) {
	touched := map[string]struct{}{}
	for now := x.now(); len(x.timers) > 0 && x.timers[0].at <= now; {
		e := heap.Pop(&x.timers).(timer).entry
		if x.lines[e.Lot] == nil {
			x.lines[e.Lot] = &line{}
		}
		x.lines[e.Lot].entries = append(x.lines[e.Lot].entries, e)
		touched[e.Lot] = struct{}{}
	}
	for lot := range touched {
		x.dispatch(ctx, lot)
	}
}

// dispatch turns a lot's line into commands, as far as it may.
func (x *expirer) dispatch(ctx context.Context, lot string) {
	l := x.lines[lot]
	for len(l.entries) > 0 && l.commands < maxCommandsPerLot {
		var (
			entries []*entry
			ids     []string
		)
		for len(l.entries) > 0 && len(ids)+len(l.entries[0].Reservations) <= reservation.MaxTimeoutSize {
			entries, ids = append(entries, l.entries[0]), append(ids, l.entries[0].Reservations...)
			l.entries[0], l.entries = nil, l.entries[1:]
		}
		l.commands++
		x.tasks.Go(func() {
			limited, cancel := context.WithTimeout(ctx, x.answerWithin)
			defer cancel()
			result, err := reservation.Do(limited, x.options.Router, lot, reservation.Expire{Reservations: ids})
			if ctx.Err() == nil { // Or else the failure is not the lot's.
				deliver(ctx, x.answered, answer{lot, entries, result.Pending, err})
			}
		})
	}
	if l.commands == 0 {
		delete(x.lines, lot)
	}
}

func (x *expirer) settle(ctx context.Context, a answer) {
	l := x.lines[a.lot]
	l.commands--
	if a.lotIsDown() {
		// Its whole line goes back to Kafka, to leave the memory to other lots.
		a.entries, l.entries = append(a.entries, l.entries...), nil
	}
	if records := x.followUps(ctx, a); len(records) == 0 {
		x.finish(a.entries)
	} else {
		x.unsaved = outcome{append(x.unsaved.entries, a.entries...), append(x.unsaved.records, records...)}
	}
	x.dispatch(ctx, a.lot)
}

// save requeues what has gathered, one batch at a time.
func (x *expirer) save(ctx context.Context) {
	if x.requeueing || len(x.unsaved.entries) == 0 {
		return
	}
	saving := x.unsaved
	x.unsaved, x.requeueing = outcome{}, true
	x.tasks.Go(func() {
		if x.requeue(ctx, saving.records) {
			deliver(ctx, x.requeued, saving.entries)
		}
	})
}

func (x *expirer) finish(entries []*entry) {
	x.cursor.finish(entries)
	for _, e := range entries {
		x.weight -= e.weight()
	}
}

type timer struct {
	at    int64
	entry *entry
}

// timers is a heap with the earliest first.
type timers []timer

func (t timers) Len() int           { return len(t) }
func (t timers) Less(i, j int) bool { return t[i].at < t[j].at }
func (t timers) Swap(i, j int)      { t[i], t[j] = t[j], t[i] }
func (t *timers) Push(value any)    { *t = append(*t, value.(timer)) }

func (t *timers) Pop() any {
	end := len(*t) - 1
	last := (*t)[end]
	(*t)[end], *t = timer{}, (*t)[:end]
	return last
}
