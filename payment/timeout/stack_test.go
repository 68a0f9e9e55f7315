//go:build stack

package timeout

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/stretchr/testify/require"

	"parklock/reservation"
)

func realKafka(t testing.TB) *rig {
	brokers := os.Getenv("PARKLOCK_KAFKA")
	require.NotEmpty(t, brokers, "PARKLOCK_KAFKA is not set; run make stack-up and source .stack/env")
	r := newRig(t, strings.Split(brokers, ","))
	t.Cleanup(func() {
		r.admin.refresh()
		response, err := r.admin.client.DeleteTopics(context.Background(), &kafka.DeleteTopicsRequest{Topics: r.admin.topics})
		require.NoError(t, err)
		for topic, err := range response.Errors {
			require.NoError(t, err, topic)
		}
	})
	return r
}

func TestOnRealKafka(t *testing.T) { runSuite(t, realKafka) }

// BenchmarkLateness reports how long after their deadlines holds reach a lot
// that answers at once. They fall due within one second, after a hop.
func BenchmarkLateness(b *testing.B) {
	for _, c := range []struct{ holds, records, backlog int }{
		{100, 100, 0}, {50_000, 100, 0}, {50_000, 20_000, 0}, {100, 100, 2_000_000},
	} {
		b.Run(fmt.Sprintf("holds=%d/records=%d/backlog=%d", c.holds, c.records, c.backlog), func(b *testing.B) {
			r := realKafka(b)
			n := r.start()
			long := burst(reservation.MaxTimeoutSize, 1, reservation.At(time.Now().Add(15*time.Minute)))
			r.outbox.add(slices.Repeat(long, c.backlog/reservation.MaxTimeoutSize)...)
			n.Wake("lot")
			await(b, "the backlog is in Kafka", func() bool { return r.outbox.left() == 0 })

			var late []time.Duration
			for b.Loop() {
				rows := burst(c.holds, c.records, reservation.At(time.Now().Add(6*time.Second)))
				r.router.mu.Lock()
				clear(r.router.asked)
				r.router.mu.Unlock()
				r.outbox.add(rows...)
				n.Wake("lot")
				await(b, "every hold is sent", func() bool { return r.router.distinct() == c.holds })
				for _, row := range rows {
					for _, id := range row.Reservations {
						late = append(late, r.router.times(id)[0].Sub(row.Due.UTC()))
					}
				}
			}
			slices.Sort(late)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(late[len(late)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(late[len(late)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}
