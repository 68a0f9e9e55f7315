package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"

	"github.com/jmoiron/sqlx"

	"parklock/reservation"
)

// sqliteEngine runs prepared statements. SQLite has one writer, so the lots
// that are waiting for it share one transaction and one fsync.
type sqliteEngine struct {
	writer *sqlx.DB
	fence  *sql.Stmt
	writes map[*statement]prepared
	lookUp prepared

	turn    chan struct{} // full while a caller writes for all
	mu      sync.Mutex
	waiting []*waiter // at most one for each lot
}

type waiter struct {
	*change
	done chan error
}

// prepared is a statement in two sizes: for one row, and for manyRows.
type prepared struct{ one, many *sql.Stmt }

const manyRows = 32

// next picks the statement for the first of some rows, and says how many it takes.
func (p prepared) next(rows int) (*sql.Stmt, int) {
	if rows >= manyRows {
		return p.many, manyRows
	}
	return p.one, 1
}

func sqliteReceiptsSQL(keys int) string {
	// CROSS JOIN fixes the order of the loops.
	return "SELECT " + receiptColumns + " FROM (VALUES " + repeat("(?,?)", ",", keys) + ") CROSS JOIN receipts ON driver = column1 AND digest = column2"
}

// newSQLiteEngine prepares everything first: within a transaction, the writer's
// one connection would not be free to. The statements close with their pools.
func newSQLiteEngine(ctx context.Context, reader, writer *sqlx.DB) (*sqliteEngine, error) {
	var failure error
	prepare := func(pool *sqlx.DB, query string) *sql.Stmt {
		stmt, err := pool.PrepareContext(ctx, query)
		failure = errors.Join(failure, err)
		return stmt
	}
	e := &sqliteEngine{
		writer: writer,
		fence:  prepare(writer, fenceSQL),
		writes: map[*statement]prepared{},
		lookUp: prepared{prepare(reader, sqliteReceiptsSQL(1)), prepare(reader, sqliteReceiptsSQL(manyRows))},
		turn:   make(chan struct{}, 1),
	}
	for _, s := range statements {
		e.writes[s] = prepared{prepare(writer, s.text(&sqliteDialect, 1)), prepare(writer, s.text(&sqliteDialect, manyRows))}
	}
	return e, failure
}

// commit is not cut short once it has queued, because others share its transaction.
func (e *sqliteEngine) commit(ctx context.Context, c *change) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	me := &waiter{change: c, done: make(chan error, 1)}
	e.mu.Lock()
	e.waiting = append(e.waiting, me)
	e.mu.Unlock()

	select {
	case err := <-me.done:
		return err
	case e.turn <- struct{}{}:
	}
	defer func() { <-e.turn }()
	e.mu.Lock()
	group := e.waiting
	e.waiting = nil
	e.mu.Unlock()
	if len(group) > 0 {
		e.commitGroup(group)
	}
	return <-me.done
}

// commitGroup answers every waiter. A batch that cannot be written fails alone.
func (e *sqliteEngine) commitGroup(group []*waiter) {
	outcomes, err := e.transact(group)
	if _, bad := errors.AsType[badBatch](err); bad && len(group) > 1 {
		e.commitGroup(group[:len(group)/2])
		e.commitGroup(group[len(group)/2:])
		return
	}
	for i, w := range group {
		if err != nil {
			w.done <- err
		} else {
			w.done <- outcomes[i]
		}
	}
}

// badBatch is a failure that left nothing stored, and that one batch may have caused.
type badBatch struct{ error }

// transact gives ErrFenced or nil for each of the group, or one error for all.
func (e *sqliteEngine) transact(group []*waiter) ([]error, error) {
	// A context that can end would cost a goroutine for each statement.
	ctx := context.Background()
	conn, err := connection(ctx, e.writer, sqliteDialect.callTimeout)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer rollBack(tx)
	outcomes := make([]error, len(group))
	for i, w := range group {
		outcomes[i] = e.apply(tx, w.change)
		if outcomes[i] != nil && !errors.Is(outcomes[i], reservation.ErrFenced) {
			return nil, badBatch{outcomes[i]}
		}
	}
	return outcomes, tx.Commit()
}

func (e *sqliteEngine) apply(tx *sql.Tx, c *change) error {
	if err := checkFence(tx.Stmt(e.fence).Exec(c.fence...)); err != nil {
		return err
	}
	for _, w := range c.writes {
		for args := w.args; len(args) > 0; {
			stmt, rows := e.writes[w.statement].next(len(args) / w.width)
			if _, err := tx.Stmt(stmt).Exec(args[:rows*w.width]...); err != nil {
				return err
			}
			args = args[rows*w.width:]
		}
	}
	return nil
}

func (e *sqliteEngine) receipts(ctx context.Context, keys []reservation.ReceiptKey) (found []reservation.Receipt, err error) {
	for some := range slices.Chunk(keys, manyRows) {
		stmt, args := e.lookUp.one, receiptKeyArgs(some)
		if len(some) > 1 {
			// NULL matches nothing, and costs less than a statement for each key.
			stmt, args = e.lookUp.many, append(args, make([]any, 2*(manyRows-len(some)))...)
		}
		rows, err := stmt.QueryContext(context.WithoutCancel(ctx), args...)
		if err != nil {
			return nil, err
		}
		if found, err = scanReceipts(found, rows); err != nil {
			return nil, err
		}
	}
	return found, nil
}
