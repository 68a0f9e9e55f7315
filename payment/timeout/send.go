package timeout

import (
	"context"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/segmentio/kafka-go"
	"golang.org/x/sync/errgroup"
)

// batchBytes bounds a produce request and a fetch. Brokers take 1 MiB by default.
const batchBytes = 256 << 10

type partition struct {
	topic string
	id    int
}

// batch is one produce request.
type batch struct {
	partition
	records []kafka.Record
	indexes []int // of its records among those being sent
	bytes   int
}

// send puts each record into the lane that fits it, and reports which of them
// all in-sync replicas have stored. The error is nil if that is every one.
//
// A lot's records share a partition, so that they can be merged into few
// commands. Order does not matter, so after failures they try another one.
//
// It uses no kafka.Writer: callers come with whole batches, and a Writer's
// linger and retries, which heed no context, would only delay them.
func (q *Queue) send(ctx context.Context, records []record, failures int) (stored []bool, err error) {
	stored = make([]bool, len(records))
	counts, err := q.broker.partitionCounts(ctx)
	if err != nil {
		q.broker.refresh()
		return stored, err
	}

	now := q.now()
	var batches []*batch
	filling := map[partition]*batch{}
	for i, r := range records {
		key, value := []byte(r.Lot), r.encode(now)
		topic := q.lanes.pick(r.fireAt() - now).topic
		to := partition{topic, (int(crc32.ChecksumIEEE(key)>>2) + failures) % counts[topic]}
		size := len(key) + len(value)
		b := filling[to]
		if b == nil || b.bytes+size > batchBytes {
			b = &batch{partition: to}
			filling[to], batches = b, append(batches, b)
		}
		b.records = append(b.records, kafka.Record{Time: time.Now(), Key: kafka.NewBytes(key), Value: kafka.NewBytes(value)})
		b.indexes = append(b.indexes, i)
		b.bytes += size
	}

	var requests errgroup.Group
	requests.SetLimit(4) // Each takes a connection.
	for _, b := range batches {
		requests.Go(func() error {
			if err := q.broker.produce(ctx, b.partition, b.records); err != nil {
				return fmt.Errorf("write to %s/%d: %w", b.topic, b.id, err)
			}
			for _, i := range b.indexes {
				stored[i] = true
			}
			return nil
		})
	}
	if err = requests.Wait(); err != nil {
		q.broker.refresh()
	}
	return stored, err
}
