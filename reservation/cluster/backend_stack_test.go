//go:build stack

package cluster

import (
	"os"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"parklock/reservation/sqlstore"
	"parklock/reservation/sqlstore/sqltest"
)

// newBackend returns an empty store and the address of a Redis.
func newBackend(t *testing.T) (*sqlstore.Store, string) {
	options, err := redis.ParseURL(os.Getenv("PARKLOCK_REDIS"))
	require.NoError(t, err, "PARKLOCK_REDIS: run make stack-up, and source .stack/env")
	return sqltest.MySQL(t), options.Addr
}
