//go:build stack

package faults

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The two scenarios share one run, because starting the servers takes as long as either.
func TestFaultsLoseNothingAndTheChecksCanFail(t *testing.T) {
	var out strings.Builder
	err := Run(t.Context(), Options{
		Scenarios: []string{"mixed", noFence}, Seed: 1, Faults: 5, Crowd: 1, FirstPort: 17420, Out: &out,
		Only: []string{"kill", "freeze-in-transaction", "duel", "lost-commit", "restart-redis"},
	})
	t.Log(out.String())
	require.NoError(t, err)
	require.Contains(t, out.String(), "5 faults, no violation")
	require.Contains(t, out.String(), "promise 1: double sale")
}
