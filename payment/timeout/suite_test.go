package timeout

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/stretchr/testify/require"

	"parklock/reservation"
)

// runSuite runs every scenario that any Kafka must pass. They mostly wait, so
// they all run at once, however few the cores.
func runSuite(t *testing.T, deploy func(testing.TB) *rig) {
	var running sync.WaitGroup
	for name, scenario := range map[string]func(*testing.T, *rig){
		"rollback":               testRollback,
		"duplicates":             testDuplicates,
		"paid a moment before":   testPaidAMomentBefore,
		"extended deadline":      testExtendedDeadline,
		"short behind long":      testShortBehindLong,
		"hops down the lanes":    testHops,
		"burst":                  testBurst,
		"dead lot":               testDeadLot,
		"lot that stays down":    testAbandon,
		"bad records":            testBadRecords,
		"offsets":                testOffsets,
		"restart":                testRestart,
		"rebalance":              testRebalance,
		"down at the start":      testDownAtStart,
		"down later":             testDownLater,
		"rows that nobody woke":  testPoll,
		"writer with fast clock": testFastClock,
	} {
		running.Go(func() { t.Run(name, func(t *testing.T) { scenario(t, deploy(t)) }) })
	}
	running.Wait()
}

func testShortBehindLong(t *testing.T, r *rig) {
	const long = 10_000
	n := r.start(func(q *Queue) { q.maxWeight = 1 })
	for i := range long {
		r.outbox.add(timeoutIn("lot", 15*time.Minute, fmt.Sprint("long", i)))
	}
	short := timeoutIn("lot", 2*time.Second, "short")
	r.outbox.add(short)
	n.Wake("lot")

	r.awaitAsked("short", 1)
	require.False(t, r.router.times("short")[0].Before(short.Due.UTC()), "early")
	require.Equal(t, 1, r.router.distinct())
	await(t, "the long holds are in their lane", func() bool { return r.length(r.options.Topic+".wait-2m") >= long })
	require.Less(t, n.held(), long/2, "the backlog must stay in Kafka")
}

func testHops(t *testing.T, r *rig) {
	// The clock stands still, so the route does not depend on the machine's speed.
	var clock stillClock
	clock.set(reservation.At(time.Now()))
	r.options.Now = clock.now
	n := r.start(func(q *Queue) { q.lanes[2].delay, q.lanes[3].delay = 900*time.Millisecond, 300*time.Millisecond })
	due := reservation.At(clock.now()) + 2300
	r.outbox.add(reservation.Timeout{Lot: "lot", Due: due, Reservations: []string{"a"}})
	n.Wake("lot")

	for _, l := range n.lanes[2:] {
		await(t, "the record is in "+l.topic, func() bool { return r.length(l.topic) == 1 })
		require.Empty(t, r.router.times("a"))
		clock.set(reservation.At(clock.now().Add(l.delay)))
	}
	clock.set(due)
	r.awaitAsked("a", 1)
	await(t, "the lanes' offsets have moved", func() bool { return r.committed(n.lanes[2].topic) == 1 && r.committed(n.lanes[3].topic) == 1 })
}

func burst(holds, records int, due reservation.Time) []reservation.Timeout {
	rows := make([]reservation.Timeout, records)
	for i := range holds {
		row := &rows[i%records]
		row.Lot, row.Due = "lot", due+reservation.Time(i%records*1000/records)
		row.Reservations = append(row.Reservations, fmt.Sprintf("lot_%026d", i))
	}
	return rows
}

func testBurst(t *testing.T, r *rig) {
	const holds, records = 10_000, 4_000
	// The lot answers nothing until every record is due and in memory.
	open := make(chan struct{})
	r.router.route("lot", func(_ string, command reservation.Command, done func(reservation.Result, error)) {
		if len(command.(reservation.Expire).Reservations) > reservation.MaxTimeoutSize {
			t.Error("a command is too large")
		}
		go func() {
			<-open
			done(reservation.Result{}, nil)
		}()
	})
	r.outbox.add(burst(holds, records, reservation.At(time.Now().Add(-time.Second)))...)
	n := r.start(func(q *Queue) { q.answerWithin = patience })
	await(t, "every record is fetched", func() bool { return n.held() >= records })
	close(open)

	await(t, "every hold is sent", func() bool { return r.router.distinct() == holds })
	n.stop()
	require.Less(t, r.router.commands, records/2, "records must be merged")
}

func testDeadLot(t *testing.T, r *rig) {
	r.router.route("silent", silent)
	r.router.route("busy", answering(reservation.ErrNotHere))
	n := r.start(func(q *Queue) { q.answerWithin = 200 * time.Millisecond })
	r.add(n, "silent", 0, "s")
	r.add(n, "busy", 0, "b")
	r.add(n, "well", 0, "w")

	r.awaitAsked("w", 1)
	r.awaitAsked("s", 2)
	r.awaitAsked("b", 2)
	await(t, "offsets pass the dead lots' records", func() bool { return r.committed(r.options.Topic) >= 3 })
	require.Positive(t, n.errors(kindLotDown))

	recovered := &fakeRouter{}
	r.router.route("silent", recovered.Submit)
	r.router.route("busy", recovered.Submit)
	await(t, "the lots get their timeouts once they are back", func() bool { return recovered.distinct() == 2 })
}

func testAbandon(t *testing.T, r *rig) {
	r.router.route("down", answering(reservation.Errorf(reservation.Unavailable, "no database")))
	n := r.start(func(q *Queue) { q.firstRetry = time.Millisecond })
	r.add(n, "down", 0, "a")
	await(t, "all tries are committed", func() bool { return r.committed(r.options.Topic) == 1+maxRetries })
	require.Equal(t, 1, n.errors(kindAbandoned))
	require.Len(t, r.router.times("a"), 1+maxRetries)
}

func testBadRecords(t *testing.T, r *rig) {
	r.router.route("gone", answering(reservation.Errorf(reservation.NotFound, "no lot")))
	n := r.start()
	for _, topic := range []string{r.options.Topic, r.options.Topic + ".wait-20m"} {
		require.NoError(t, n.broker.produce(t.Context(), partition{topic, 0}, []kafka.Record{
			{Value: kafka.NewBytes([]byte("not JSON"))},
			{Value: nil},
			{Value: kafka.NewBytes([]byte(`{"v":2,"lot":"lot","due":1,"reservations":["newer"]}`))},
		}))
	}
	r.add(n, "gone", 0, "orphan")
	r.add(n, "lot", 0, "good")

	await(t, "all are passed", func() bool {
		return r.committed(r.options.Topic) == 5 && r.committed(r.options.Topic+".wait-20m") == 3
	})
	require.Equal(t, 6, n.errors(kindMalformed))
	require.Equal(t, 1, n.errors(kindUnknownLot))
	n.stop()
	require.ElementsMatch(t, []string{"orphan", "good"}, r.router.order)
}

func testOffsets(t *testing.T, r *rig) {
	r.router.route("slow", silent)
	r.outbox.add(timeoutIn("lot", 0, "before"), timeoutIn("slow", -time.Hour, "unanswered"), timeoutIn("lot", 0, "after"))
	n := r.start(func(q *Queue) { q.answerWithin = patience })
	r.awaitAsked("unanswered", 1)
	r.awaitAsked("after", 1)
	await(t, "the other two are finished", func() bool { return n.held() == 1 })
	require.GreaterOrEqual(t, n.overdue(), time.Hour)
	n.stop()
	require.EqualValues(t, 1, r.committed(r.options.Topic))

	r.router.route("slow", answering(nil))
	n = r.start()
	await(t, "the rest is committed", func() bool { return r.committed(r.options.Topic) == 3 })
	require.Len(t, r.router.times("before"), 1)
	require.Len(t, r.router.times("unanswered"), 2)
	require.Zero(t, n.overdue())
}

func testRestart(t *testing.T, r *rig) {
	n := r.start()
	r.add(n, "lot", 2*time.Second, "in memory")
	r.add(n, "lot", 4500*time.Millisecond, "in a lane")
	await(t, "the outbox is empty", func() bool { return r.outbox.left() == 0 })
	n.stop()
	r.outbox.add(timeoutIn("lot", 0, "in the outbox"))

	// Had it not left, the next process would wait for its session to run out.
	groups, err := r.admin.client.DescribeGroups(t.Context(), &kafka.DescribeGroupsRequest{GroupIDs: []string{r.options.Topic}})
	require.NoError(t, err)
	require.Equal(t, "Empty", groups.Groups[0].GroupState)

	r.start()
	for _, id := range []string{"in memory", "in a lane", "in the outbox"} {
		r.awaitAsked(id, 1)
	}
}

func testRebalance(t *testing.T, r *rig) {
	const lots = 20
	addRound := func(n node, round string, in time.Duration) {
		for i := range lots {
			r.add(n, fmt.Sprint("lot", i), in, fmt.Sprint(round, i))
		}
	}
	r.options.Partitions = 2
	first := r.start()
	addRound(first, "joining", time.Second)

	secondsRouter := &fakeRouter{}
	for i := range lots {
		secondsRouter.route(fmt.Sprint("lot", i), r.router.Submit)
	}
	r.options.Router = secondsRouter
	second := r.start()
	await(t, "each has half", func() bool { return len(first.assigned()) == 5 && len(second.assigned()) == 5 })
	addRound(second, "sharing", 0)
	await(t, "two rounds are sent", func() bool { return r.router.distinct() == 2*lots })
	await(t, "the second has worked", func() bool { return secondsRouter.distinct() > 0 })
	require.Less(t, secondsRouter.distinct(), 2*lots)

	addRound(second, "leaving", time.Second)
	first.stop()
	await(t, "three rounds are sent", func() bool { return r.router.distinct() == 3*lots })
	await(t, "the second has all", func() bool { return len(second.assigned()) == 10 })
}

func testDownAtStart(t *testing.T, r *rig) {
	link := &cable{pulled: true}
	n := r.launch(link.attach)
	r.add(n, "lot", 0, "a")
	await(t, "the outage shows", func() bool { return n.errors(kindGroup) >= 3 && n.outboxAge() > 0 })
	require.Equal(t, 1, r.outbox.left())
	select {
	case <-n.Ready():
		require.Fail(t, "ready without Kafka")
	default:
	}

	link.set(false)
	r.awaitAsked("a", 1)
	<-n.Ready()
	await(t, "the outbox is drained", func() bool { return r.outbox.left() == 0 && n.outboxAge() == 0 })
}

func testDownLater(t *testing.T, r *rig) {
	link := &cable{}
	n := r.start(link.attach)
	r.add(n, "lot", 4500*time.Millisecond, "before")
	await(t, "the outbox is empty", func() bool { return r.outbox.left() == 0 })

	link.set(true)
	r.add(n, "lot", 0, "during")
	await(t, "the outage shows", func() bool { return n.errors(kindProduce) >= 2 && n.assigned() == nil })
	require.Equal(t, 1, r.outbox.left())

	link.set(false)
	r.awaitAsked("before", 1)
	r.awaitAsked("during", 1)
	await(t, "the outbox is drained", func() bool { return r.outbox.left() == 0 })
}

func testPoll(t *testing.T, r *rig) {
	n := r.start()
	r.add(n, "mine", 0, "woken")
	r.awaitAsked("woken", 1)
	r.outbox.add(timeoutIn("theirs", 0, "left behind"))
	r.awaitAsked("left behind", 1)
	n.stop()
	require.False(t, slices.ContainsFunc(r.outbox.reads, func(lots []string) bool { return slices.Contains(lots, "theirs") }))
}

func testFastClock(t *testing.T, r *rig) {
	n := r.start(func(q *Queue) { q.maxWeight, q.lanes[3].delay = 1, 100*time.Millisecond })
	ahead := time.Now().Add(time.Hour).UnixMilli()
	for _, l := range n.lanes[3:] {
		value := record{Lot: "lot", Due: ahead + 2000, Reservations: []string{"ahead"}}.encode(ahead)
		require.NoError(t, n.broker.produce(t.Context(), partition{l.topic, 0}, []kafka.Record{{Value: kafka.NewBytes(value)}}))
	}
	r.add(n, "lot", 1500*time.Millisecond, "behind")
	r.awaitAsked("behind", 1)
	await(t, "the record finds its proper lane", func() bool { return r.length(n.lanes[0].topic) == 1 })
}
