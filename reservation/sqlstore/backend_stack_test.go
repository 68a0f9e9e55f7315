//go:build stack

package sqlstore_test

import (
	"testing"

	"parklock/reservation/sqlstore"
	"parklock/reservation/sqlstore/sqltest"
)

func init() {
	backends["mysql"] = func(t testing.TB) sqlstore.Options { return sqlstore.Options{MySQL: sqltest.MySQLDSN(t)} }
}
