package reservation

import (
	"slices"
	"sync"
	"time"
)

type request struct {
	command Command
	done    func(Result, error)
	queued  time.Time
}

// lane is a request's class of service. Each has room of its own, so that a
// rush in one cannot starve another, and earlier lanes are served first.
type lane int

const (
	// systemLane has what is already true outside: money, deadlines, cars at a barrier.
	systemLane lane = iota
	// ownerLane has requests about reservations that exist, and the operators'.
	ownerLane
	// rushLane has new business. It alone is shed when it waits too long.
	rushLane
	lanes
)

const (
	laneCapacity = 8192
	// maxBatchWeight bounds a transaction. Each lane may fill an equal share
	// of it, and then what the others have left.
	maxBatchWeight = 3072
	maxRushWait    = 300 * time.Millisecond
)

func laneOf(command Command) lane {
	switch command.(type) {
	case Settle, Expire, Gate:
		return systemLane
	case Hold, Quote, Inspect:
		return rushLane
	}
	return ownerLane
}

// weightOf is a command's rough cost, in holds.
func weightOf(command Command) int {
	switch c := command.(type) {
	case Expire:
		return 1 + len(c.Reservations)
	case Sense:
		return 1 + len(c.Readings)
	case Hold:
		return pricingWeight(c.Minutes)
	case Quote:
		return pricingWeight(c.Minutes)
	case Inspect, Close, Configure:
		return 64
	}
	return 1
}

// pricingWeight grows with a stay, because a tariff with bands prices every step.
func pricingWeight(stayMinutes int) int { return 1 + min(max(stayMinutes, 0), MaxStayMinutes)/(12*60) }

// mailbox is a lot's bounded queue. Nothing waits on it: a request is taken,
// or answered at once.
type mailbox struct {
	ready chan struct{} // holds a token while there may be requests

	mu      sync.Mutex
	lanes   [lanes][]request
	refusal error // the answer to all requests, while set
	// shedder has a goroutine of its own, since the actor may be stuck in SQL.
	shedder *time.Timer
}

func newMailbox() *mailbox {
	m := &mailbox{ready: make(chan struct{}, 1)}
	m.shedder = time.AfterFunc(maxRushWait, m.shed)
	m.shedder.Stop()
	return m
}

func (m *mailbox) put(r request) {
	if err := m.enqueue(r); err != nil {
		r.done(Result{}, err)
	}
}

func (m *mailbox) enqueue(r request) error {
	lane := laneOf(r.command)
	r.queued = time.Now()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.refusal != nil {
		return m.refusal
	}
	if len(m.lanes[lane]) >= laneCapacity {
		return errBusy
	}
	if lane == rushLane && len(m.lanes[lane]) == 0 {
		m.shedder.Reset(maxRushWait)
	}
	m.lanes[lane] = append(m.lanes[lane], r)
	m.signal()
	return nil
}

func (m *mailbox) signal() {
	select {
	case m.ready <- struct{}{}:
	default:
	}
}

// take returns the next batch, and how many requests it leaves behind.
func (m *mailbox) take() (batch []request, backlog int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var counts [lanes]int
	total := 0
	for _, share := range [...]int{maxBatchWeight / int(lanes), maxBatchWeight} {
		for lane, queue := range m.lanes {
			for used := 0; counts[lane] < len(queue) && used < share && total < maxBatchWeight; counts[lane]++ {
				weight := weightOf(queue[counts[lane]].command)
				used, total = used+weight, total+weight
			}
		}
	}
	for lane, count := range counts {
		batch = append(batch, m.lanes[lane][:count]...)
		m.lanes[lane] = slices.Delete(m.lanes[lane], 0, count)
		backlog += len(m.lanes[lane])
	}
	if backlog > 0 {
		m.signal()
	}
	return batch, backlog
}

func (m *mailbox) shed() {
	m.mu.Lock()
	queue, now := m.lanes[rushLane], time.Now()
	count := 0
	for count < len(queue) && now.Sub(queue[count].queued) >= maxRushWait {
		count++
	}
	overdue := slices.Clone(queue[:count])
	if m.lanes[rushLane] = slices.Delete(queue, 0, count); len(m.lanes[rushLane]) > 0 {
		m.shedder.Reset(max(time.Millisecond, maxRushWait-now.Sub(m.lanes[rushLane][0].queued)))
	}
	m.mu.Unlock()
	fail(overdue, errBusy)
}

// refuse answers the queued requests, and all later ones, with err.
func (m *mailbox) refuse(err error) {
	m.mu.Lock()
	queued := slices.Concat(m.lanes[:]...)
	m.lanes, m.refusal = [lanes][]request{}, err
	m.shedder.Stop()
	m.mu.Unlock()
	fail(queued, err)
}

// accept undoes refuse.
func (m *mailbox) accept() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.refusal = nil
}

func fail(requests []request, err error) {
	for _, r := range requests {
		r.done(Result{}, err)
	}
}
