package sqlstore

import (
	"context"
	"database/sql/driver"
	"slices"
	"strings"

	"github.com/jmoiron/sqlx"

	"parklock/reservation"
)

// mysqlEngine commits a usual batch in two round trips: one for the fence, and
// one for all the rest. The server runs nothing of a script after its first error.
type mysqlEngine struct {
	pool *sqlx.DB
}

const (
	// The short timeout holds only within the transaction, so that a quiet lot
	// need not reconnect for each commit.
	mysqlBegin  = "SET wait_timeout=" + frozenSeconds + ";START TRANSACTION;" + fenceSQL
	mysqlCommit = "COMMIT;SET wait_timeout=DEFAULT"

	// scriptBytes keeps a script far below max_allowed_packet, and its running
	// time far below the read timeout.
	scriptBytes = 1 << 20
	// statementRows keeps the server's parse tree within the processor's cache.
	statementRows = 64
)

func (e *mysqlEngine) commit(ctx context.Context, c *change) (err error) {
	scripts := scriptsOf(c.writes) // before the lot's row is locked
	conn, err := connection(ctx, e.pool, mysqlDialect.callTimeout)
	if err != nil {
		return err
	}
	defer conn.Close()
	defer func() {
		if err != nil {
			// Ending the session rolls back, and does not wait on a dead link.
			_ = conn.Raw(func(any) error { return driver.ErrBadConn })
		}
	}()
	if err := checkFence(conn.ExecContext(ctx, mysqlBegin, c.fence...)); err != nil {
		return err
	}
	for _, script := range scripts {
		if _, err := conn.ExecContext(ctx, script.text.String(), script.args...); err != nil {
			return err
		}
	}
	return nil
}

// script is several statements that are sent together.
type script struct {
	text  strings.Builder
	args  []any
	bytes int
}

// scriptsOf packs the writes, and then the commit, into few scripts.
func scriptsOf(writes []write) []*script {
	values := 0
	for _, w := range writes {
		values += len(w.args)
	}
	last := &script{args: make([]any, 0, values)} // the later scripts take the rest of it
	scripts := []*script{last}
	for _, w := range writes {
		for args := w.args; len(args) > 0; {
			if last.bytes >= scriptBytes {
				last = &script{args: last.args[len(last.args):]}
				scripts = append(scripts, last)
			}
			taken := 0
			for ; taken < min(len(args), statementRows*w.width) && last.bytes < scriptBytes; taken += w.width {
				last.bytes += sizeOf(args[taken : taken+w.width])
			}
			last.text.WriteString(w.text(&mysqlDialect, taken/w.width))
			last.text.WriteByte(';')
			last.args = append(last.args, args[:taken]...)
			args = args[taken:]
		}
	}
	last.text.WriteString(mysqlCommit)
	return scripts
}

// sizeOf is about how long the values are as SQL.
func sizeOf(values []any) int {
	size := 8 * len(values)
	for _, value := range values {
		switch value := value.(type) {
		case string:
			size += len(value)
		case []byte:
			size += len(value)
		}
	}
	return size
}

func mysqlReceiptsSQL(keys int) string {
	return "SELECT " + receiptColumns + " FROM receipts FORCE INDEX (PRIMARY) WHERE (driver, digest) IN (" + repeat("(?,?)", ",", keys) + ")"
}

func (e *mysqlEngine) receipts(ctx context.Context, keys []reservation.ReceiptKey) (found []reservation.Receipt, err error) {
	for some := range slices.Chunk(keys, listSize) {
		rows, err := e.pool.QueryContext(ctx, mysqlReceiptsSQL(len(some)), receiptKeyArgs(some)...)
		if err != nil {
			return nil, err
		}
		if found, err = scanReceipts(found, rows); err != nil {
			return nil, err
		}
	}
	return found, nil
}
