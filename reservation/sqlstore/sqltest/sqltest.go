// Package sqltest gives tests a store of their own, which ends with the test.
package sqltest

import (
	"crypto/rand"
	"database/sql"
	"os"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/require"

	"parklock/reservation/sqlstore"
)

// SQLite opens an empty store in a temporary folder.
func SQLite(t testing.TB) *sqlstore.Store {
	t.Helper()
	return open(t, sqlstore.Options{Dir: t.TempDir()})
}

// MySQL opens an empty single-node store on [MySQLDSN].
func MySQL(t testing.TB) *sqlstore.Store {
	t.Helper()
	return open(t, sqlstore.Options{MySQL: MySQLDSN(t)})
}

// MySQLDSN makes an empty database on the server that PARKLOCK_MYSQL names.
func MySQLDSN(t testing.TB) string {
	t.Helper()
	dsn := os.Getenv("PARKLOCK_MYSQL")
	require.NotEmpty(t, dsn, "PARKLOCK_MYSQL is not set: run make stack-up, and source .stack/env")
	config, err := mysql.ParseDSN(dsn)
	require.NoError(t, err)
	server, err := sql.Open("mysql", dsn)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Close()) })

	config.DBName = "parklock_test_" + strings.ToLower(rand.Text())
	_, err = server.Exec("CREATE DATABASE " + config.DBName)
	require.NoError(t, err)
	t.Cleanup(func() {
		_, err := server.Exec("DROP DATABASE " + config.DBName)
		require.NoError(t, err)
	})
	return config.FormatDSN()
}

func open(t testing.TB, options sqlstore.Options) *sqlstore.Store {
	t.Helper()
	store, err := sqlstore.Open(t.Context(), options)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, store.Close()) })
	return store
}
