//go:build stack

package payment_test

import "parklock/reservation/sqlstore/sqltest"

func init() { stores["mysql"] = sqltest.MySQL }
