package e2e

import (
	"testing"

	"github.com/alicebob/miniredis/v2"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kfake"

	"parklock/cmd/internal/node"
	"parklock/reservation"
)

func TestFlowEmbedded(t *testing.T) {
	t.Parallel()
	s := startNode(t, node.Settings{})
	checkFlow(t, s, s, "timer")
}

func TestFlowOnFakeRedisAndKafka(t *testing.T) {
	t.Parallel()
	broker, err := kfake.NewCluster(kfake.NumBrokers(1))
	require.NoError(t, err)
	t.Cleanup(broker.Close)
	redis := miniredis.RunT(t)
	settings := node.Settings{Redis: "redis://" + redis.Addr()}
	settings.Kafka.Brokers = broker.ListenAddrs()
	s := startNode(t, settings)

	lot := checkFlow(t, s, s, "kafka")
	eventually(t, "the stock hash follows", func() bool { return redis.HGet("parking:stock:{"+lot+"}", "A-0") == "RESERVED" })
}

// checkFlow is the main job: one driver pays and keeps a slot, and another
// loses hers. They may be on different nodes. It returns the lot's id.
func checkFlow(t *testing.T, one, other *site, trigger string) string {
	lot := "flow-" + trigger
	one.putLot(lot, 2, nil)
	ann, bob, watcher := one.driver("ann"), other.driver("bob"), other.driver("watcher")
	_, err := watcher.Watch(t.Context(), lot)
	require.NoError(t, err)
	watcher.sees("A-0", reservation.SlotFree)

	kept := ann.hold(lot, "A-0")
	watcher.sees("A-0", reservation.SlotHeld)
	declined := ann.pay(kept)
	one.checkOut(declined, "declined")

	// A short hold, queued behind the long one.
	one.putLot(lot, 2, func(c *reservation.Config) { c.HoldSeconds, c.PayGraceSeconds = 2, 0 })
	lost := bob.hold(lot, "A-1")
	require.Equal(t, reservation.ReasonPaymentTimeout, bob.notice(lost, reservation.Expired).Reason)
	require.Equal(t, []string{"rollback/" + trigger}, other.compensations(lost))

	first, second := ann.pay(kept), ann.pay(kept)
	one.checkOut(first, "paid")
	require.EqualValues(t, 600, ann.notice(kept, reservation.Confirmed).Paid)
	watcher.sees("A-0", reservation.SlotReserved)
	one.checkOut(second, "paid")
	eventually(t, "the second payment is refunded", func() bool { return one.refunded(second) == 600 })
	require.Zero(t, one.refunded(first))
	return lot
}
