//go:build !stack

package cluster

import (
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"

	"parklock/reservation/sqlstore"
	"parklock/reservation/sqlstore/sqltest"
)

// newBackend returns an empty store and the address of a Redis.
func newBackend(t *testing.T) (*sqlstore.Store, string) {
	server := miniredis.RunT(t)
	// Its keys expire only when it is told that time has passed.
	go func() {
		const step = 50 * time.Millisecond
		for pause(t.Context(), step) {
			server.FastForward(step)
		}
	}()
	return sqltest.SQLite(t), server.Addr()
}
