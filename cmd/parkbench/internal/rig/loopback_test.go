package rig

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// These only parse addresses; nothing is dialled.
func TestOnlyLoopbackIsAccepted(t *testing.T) {
	for _, address := range []string{"127.0.0.1:80", "[::1]:80", "localhost:80"} {
		require.NoError(t, CheckLoopback(address), address)
	}
	for _, address := range []string{"", "127.0.0.1", ":80", "0.0.0.0:80", "192.0.2.1:80", "localhost.invalid:80"} {
		require.Error(t, CheckLoopback(address), address)
	}

	t.Setenv("PARKLOCK_MYSQL", "user:secret@tcp(127.0.0.1:1)/db")
	t.Setenv("PARKLOCK_REDIS", "redis://127.0.0.1:2")
	t.Setenv("PARKLOCK_KAFKA", "127.0.0.1:3,broker.invalid:4")
	_, err := StackFromEnv()
	require.ErrorContains(t, err, `"broker.invalid:4" is not a loopback`)
}
