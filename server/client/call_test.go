package client

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestBackoffDoublesWithFullJitterUpToItsCap(t *testing.T) {
	for failures, ceiling := range map[int]time.Duration{0: time.Second, 3: 8 * time.Second, 1000: time.Minute} {
		waits := make([]time.Duration, 1000)
		for i := range waits {
			waits[i] = backoff(time.Second, time.Minute, failures)
		}
		require.Less(t, slices.Min(waits), ceiling/10)
		require.Greater(t, slices.Max(waits), ceiling*9/10)
		require.Less(t, slices.Max(waits), ceiling)
	}
}
