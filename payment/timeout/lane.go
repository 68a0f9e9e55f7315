package timeout

import (
	"context"
	"time"
)

const (
	// lead is how early a record leaves the waiting lanes, at the least. It
	// hides the time that a hop takes.
	lead = time.Second
	// hopWindow lets records leave a lane a little early, so that they go in batches.
	hopWindow = 250 * time.Millisecond
)

// lane is a topic in which every record waits equally long. First in is thus
// first out, and its reader need only look at the head, whatever the backlog.
type lane struct {
	topic string
	delay time.Duration
}

// lanes run from the longest delay down to the last lane, which has none.
type lanes []lane

// newLanes gives topic names, which are stored: a lane may be added, but one
// that is taken away strands its records.
func newLanes(topic string) lanes {
	return lanes{
		{topic + ".wait-20m", 20 * time.Minute},
		{topic + ".wait-2m", 2 * time.Minute},
		{topic + ".wait-15s", 15 * time.Second},
		{topic + ".wait-3s", 3 * time.Second},
		{topic, 0},
	}
}

func (all lanes) topics() []string {
	topics := make([]string, len(all))
	for i, l := range all {
		topics[i] = l.topic
	}
	return topics
}

// pick returns the longest lane that does not overshoot.
func (all lanes) pick(remainingMS int64) lane {
	for _, l := range all {
		if remainingMS >= (l.delay + lead).Milliseconds() {
			return l
		}
	}
	return all[len(all)-1]
}

// horizon is the longest that a record waits in the last lane.
func (all lanes) horizon() time.Duration { return all[len(all)-2].delay + lead }

// leaveAt is when a record has waited enough. The bounds keep a writer whose
// clock is ahead from holding up the records behind its own.
func (l lane) leaveAt(e *entry) int64 {
	return min(min(e.Sent, e.fetchedAt)+l.delay.Milliseconds(), e.fireAt()-lead.Milliseconds())
}

// hop serves one partition of a waiting lane: it sends each record on when its
// delay is over. It holds one fetch in memory.
func (q *Queue) hop(ctx context.Context, l lane, c *cursor) error {
	return q.read(ctx, c, func(entries []*entry) {
		for len(entries) > 0 && sleep(ctx, millis(l.leaveAt(entries[0])-q.now())) {
			cutoff := q.now() + hopWindow.Milliseconds()
			n := 1
			for n < len(entries) && l.leaveAt(entries[n]) <= cutoff {
				n++
			}
			records := make([]record, n)
			for i, e := range entries[:n] {
				records[i] = e.record
			}
			if q.requeue(ctx, records) {
				c.finish(entries[:n])
			}
			entries = entries[n:]
		}
	})
}

// requeue sends records until Kafka has them all. It gives false if ctx ends first.
func (q *Queue) requeue(ctx context.Context, records []record) bool {
	for failures := 0; ; failures++ {
		stored, err := q.send(ctx, records, failures)
		if err == nil {
			return true
		}
		q.monitor.failed(ctx, kindProduce, err)
		var rest []record
		for i, r := range records {
			if !stored[i] {
				rest = append(rest, r)
			}
		}
		if records = rest; !sleep(ctx, backoff(failures+1)) {
			return false
		}
	}
}
