package budget

import (
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

// simulate offers each node its demand a second, for a stretch of fake time, and
// returns what each admitted a second.
func simulate(t *testing.T, rate int, redisUp bool, demands ...int) []float64 {
	const seconds, step = 30, 200 * time.Millisecond
	server := miniredis.RunT(t)
	if !redisUp {
		server.SetError("LOADING")
	}
	client := redis.NewClient(&redis.Options{Addr: server.Addr(), MaxRetries: -1})
	defer client.Close()
	now := time.Unix(1_800_000_000, 0)
	budgets, admitted := make([]*Budget, len(demands)), make([]float64, len(demands))
	for i := range budgets {
		budgets[i] = New(client, "holds", func() time.Time { return now })
		budgets[i].SetNodes(len(demands))
	}
	for range seconds * time.Second / step {
		now = now.Add(step)
		server.SetTime(now)
		for i, b := range budgets {
			for range demands[i] / int(time.Second/step) {
				if ok, retryAfter := b.Allow(rate); ok {
					admitted[i] += 1.0 / seconds
				} else if retryAfter <= 0 {
					t.Fatal("a refusal must say when to try again")
				}
			}
			if len(b.wake) > 0 {
				<-b.wake
				b.draw(t.Context())
			}
		}
	}
	return admitted
}

func TestNodesShareTheRate(t *testing.T) {
	admitted := simulate(t, 1000, true, 2000, 2000, 2000)
	require.InEpsilon(t, 1000, admitted[0]+admitted[1]+admitted[2], 0.1)
}

func TestABusyNodeGetsWhatTheOthersLeave(t *testing.T) {
	admitted := simulate(t, 1000, true, 3000, 100, 0)
	require.InEpsilon(t, 1000, admitted[0]+admitted[1], 0.1)
	require.InEpsilon(t, 100, admitted[1], 0.1)
}

func TestDemandBelowTheRateIsNeverRefused(t *testing.T) {
	admitted := simulate(t, 1000, true, 700, 200, 0)
	require.InDelta(t, 900, admitted[0]+admitted[1], 0.001)
}

func TestARateBelowTheNumberOfNodesHolds(t *testing.T) {
	admitted := simulate(t, 1, true, 50, 50, 50)
	require.InEpsilon(t, 1, admitted[0]+admitted[1]+admitted[2], 0.3)
}

func TestWithoutRedisEachNodeKeepsToItsShare(t *testing.T) {
	for _, admitted := range simulate(t, 1000, false, 2000, 2000) {
		require.InEpsilon(t, 500, admitted, 0.1)
	}
}
