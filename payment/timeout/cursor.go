package timeout

import (
	"container/list"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
)

// entry is a record that was fetched and is not finished.
type entry struct {
	record
	offset    int64
	fetchedAt int64
	place     *list.Element
}

// cursor knows how far a partition's offset may move. Records finish in any
// order, and a commit covers all before it, so that is the first unfinished one.
type cursor struct {
	partition
	committed int64 // only the committing goroutine uses it

	mu   sync.Mutex
	next int64     // the offset to fetch, or kafka.FirstOffset
	open list.List // of *entry, in the order fetched
}

func newCursor(p partition, offset int64) *cursor {
	return &cursor{partition: p, committed: offset, next: offset}
}

// advance notes a fetch: its entries, and the offset that follows it.
func (c *cursor) advance(entries []*entry, next int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range entries {
		e.place = c.open.PushBack(e)
	}
	c.next = next
}

// finish notes that the entries' outcomes are committed, or durably requeued.
func (c *cursor) finish(entries []*entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range entries {
		c.open.Remove(e.place)
	}
}

func (c *cursor) position() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	if first := c.open.Front(); first != nil {
		return first.Value.(*entry).offset
	}
	return c.next
}

// earliestDue is the earliest deadline among the unfinished entries.
func (c *cursor) earliestDue() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	earliest := int64(math.MaxInt64)
	for place := c.open.Front(); place != nil; place = place.Next() {
		earliest = min(earliest, place.Value.(*entry).Due)
	}
	return earliest
}

// read hands each fetch to handle, and fetches again when that returns. It
// retries in place, and gives an error only if the topic is gone.
func (q *Queue) read(ctx context.Context, c *cursor, handle func([]*entry)) error {
	offset, failures := c.position(), 0
	for ctx.Err() == nil {
		entries, next, err := q.fetch(ctx, c.partition, offset)
		if err == nil {
			if next == offset {
				sleep(ctx, 10*time.Millisecond) // No spinning, should a broker answer at once with nothing.
			}
			offset, failures = next, 0
			c.advance(entries, next)
			handle(entries)
			continue
		}
		err = fmt.Errorf("read %s/%d: %w", c.topic, c.id, err)
		if errors.Is(err, kafka.OffsetOutOfRange) {
			// Retention overtook the group, or the topic was made anew.
			offset = kafka.FirstOffset
		}
		q.monitor.failed(ctx, kindFetch, err)
		q.broker.refresh()
		if _, lookup := q.broker.partitionCounts(ctx); errors.As(lookup, new(missingTopics)) {
			return lookup
		}
		failures++
		sleep(ctx, backoff(failures))
	}
	return nil
}

// fetch returns the well-formed records from offset on, and the offset after them.
func (q *Queue) fetch(ctx context.Context, from partition, offset int64) (entries []*entry, next int64, err error) {
	fetched, err := q.broker.fetch(ctx, from, offset)
	if err != nil {
		return nil, 0, err
	}
	now := q.now()
	for next = offset; ; {
		raw, err := fetched.ReadRecord()
		if errors.Is(err, io.EOF) {
			return entries, next, nil
		}
		if err != nil {
			return nil, 0, err
		}
		if raw.Offset < offset {
			continue // Brokers send whole batches.
		}
		value, err := kafka.ReadAll(raw.Value)
		if err != nil {
			return nil, 0, err
		}
		next = raw.Offset + 1
		if r, err := decode(value); err != nil {
			q.monitor.failed(ctx, kindMalformed, fmt.Errorf("%s/%d, offset %d: %w", from.topic, from.id, raw.Offset, err))
		} else {
			entries = append(entries, &entry{record: r, offset: raw.Offset, fetchedAt: now})
		}
	}
}
