package sqlstore_test

import (
	"errors"
	"flag"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"
	"github.com/jmoiron/sqlx"
	"github.com/stretchr/testify/require"

	"parklock/reservation"
	"parklock/reservation/sqlstore"
)

var writeDumps = flag.Bool("write-dumps", false, "write the dumps of the newest schema version to testdata")

// The digest is text, so that the dumps are.
var dumpedKey = reservation.ReceiptKey{Driver: "ann", Digest: [16]byte([]byte("0123456789abcdef"))}

// someOfEverything is what the dumps hold. What contentsOf reads of it must
// stay as it is, since old dumps cannot follow a change.
func someOfEverything(t *testing.T, store *sqlstore.Store) *owner {
	o := newLot(t, store, "mall")
	batch := soundDay(o)
	batch.Config, batch.Revision = garage(12), 2
	batch.Receipts = []reservation.Receipt{{ReceiptKey: dumpedKey, Fingerprint: -7, Reservation: o.id(1), Answer: o.id(1) + "_1", At: noon}}
	batch.Closures = []reservation.Closure{{ID: "works", Slots: []string{"A11"}, Window: reservation.Window{Start: noon, End: noon + day}, Note: "Paint"}}
	batch.Readings = []reservation.Reading{{Slot: "A6", Occupied: true, At: noon, Since: noon - minute}}
	batch.Actions = []reservation.Action{{At: noon, Operator: "olga", Kind: "close", Target: "works", Detail: "A11", Plate: "B-1"}}
	batch.Timeouts = []reservation.Timeout{{Due: noon + 5*minute, Reservations: o.ids(1)}}
	o.commit(batch)
	require.NoError(t, o.PutSetting(t.Context(), "limits", `{"driver_per_second":20}`))
	require.NoError(t, o.PutSetting(t.Context(), "deployment_id", "dumpeddeployment"))
	for _, row := range []string{
		`checkouts (payment, provider, amount, currency, origin, return_path, created_at, deadline, planned_for, next_check_at)
			VALUES (?, 'sandbox', 600, 'USD', 'https://park.example', '/', 1, 2, 2, 0)`,
		"payment_events (payment, status, amount, currency, charge, source, received_at, next_try_at) VALUES (?, 'paid', 600, 'USD', 'c', 'webhook', 1, 0)",
		"sandbox_checkouts (payment, token, amount, currency, return_url, payable_until, state) VALUES (?, 't', 600, 'USD', '/', 2, 'paid')",
		"sandbox_refunds (id, payment, amount) VALUES ('r', ?, 100)",
	} {
		o.exec("INSERT INTO "+row, o.id(2)+"_1")
	}
	return o
}

// contentsOf reads the store as the rest of the program does.
func contentsOf(o *owner) []any {
	ctx := o.t.Context()
	var (
		values [12]any
		errs   [7]error
	)
	values[0] = o.reload()
	values[1], values[2], errs[0] = o.Recall(ctx, []reservation.ReceiptKey{dumpedKey}, o.ids(3, 5))
	values[3], _, errs[1] = o.Search(ctx, "mall", reservation.Filter{Text: "a123"}, reservation.Page{})
	values[4], _, errs[2] = o.Compensations(ctx, "mall", reservation.Page{})
	values[5], _, errs[3] = o.Actions(ctx, "mall", reservation.Page{})
	_, values[6], errs[4] = o.ReadOutbox(ctx, nil, 10)
	values[7], errs[5] = o.Setting(ctx, "limits")
	values[8], errs[6] = o.ChangedSince(ctx, "mall", 1, 0)
	values[9] = o.column("SELECT CONCAT(id, state, amount) FROM refunds ORDER BY id")
	values[10] = o.column("SELECT CONCAT(payment, provider, c.amount, status) FROM checkouts c JOIN payment_events USING (payment)")
	values[11] = o.column("SELECT CONCAT(payment, token, r.amount) FROM sandbox_checkouts JOIN sandbox_refunds r USING (payment)")
	require.NoError(o.t, errors.Join(errs[:]...))
	for i, value := range values {
		require.NotEmpty(o.t, value, i)
	}
	return values[:]
}

func TestEveryDumpUpgradesAndIsWhole(t *testing.T) {
	for dialect, backend := range backends {
		t.Run(dialect, func(t *testing.T) {
			options := backend(t)
			fresh := someOfEverything(t, open(t, options))
			migrations := migrationsOf(t, dialect)
			version, _, _ := strings.Cut(migrations[len(migrations)-1], "_")
			newest := filepath.Join("testdata", dialect, version+".sql")
			if *writeDumps {
				require.NoError(t, os.MkdirAll(filepath.Dir(newest), 0o755))
				require.NoError(t, os.WriteFile(newest, dump(t, options), 0o644))
			}
			require.FileExists(t, newest, "the newest schema version has no dump: see docs/storage.md")

			want := contentsOf(fresh)
			dumps, err := filepath.Glob(filepath.Join("testdata", dialect, "*.sql"))
			require.NoError(t, err)
			for _, path := range dumps {
				t.Run(filepath.Base(path), func(t *testing.T) {
					script, err := os.ReadFile(path)
					require.NoError(t, err)
					old := &owner{Store: open(t, restore(t, backend(t), script)), t: t, fence: reservation.Fence{Lot: "mall"}}
					require.Equal(t, schemaOf(t, fresh.Store), schemaOf(t, old.Store), "a migration was edited: add a new one instead")
					require.Equal(t, "dumpeddeployment", old.DeploymentID())
					require.Equal(t, want, contentsOf(old))
					old.put(old.hold(0))
					require.Empty(t, old.audit())
				})
			}
		})
	}
}

// dump runs the database's own tool.
func dump(t *testing.T, options sqlstore.Options) []byte {
	command := exec.Command("sqlite3", "-readonly", filepath.Join(options.Dir, "parklock.db"), ".dump")
	if options.MySQL != "" {
		config, err := mysql.ParseDSN(options.MySQL)
		require.NoError(t, err)
		host, port, err := net.SplitHostPort(config.Addr)
		require.NoError(t, err)
		require.NotEmpty(t, os.Getenv("STACK_BIN"), "STACK_BIN is not set: source .stack/env")
		command = exec.Command(filepath.Join(os.Getenv("STACK_BIN"), "mysqldump"), "--no-defaults", "-h", host, "-P", port, "-u", config.User,
			"--single-transaction", "--no-tablespaces", "--set-gtid-purged=OFF",
			"--skip-comments", "--skip-add-locks", "--skip-disable-keys", "--skip-add-drop-table", config.DBName)
		command.Env = append(os.Environ(), "MYSQL_PWD="+config.Passwd)
	}
	var complaints strings.Builder
	command.Stderr = &complaints
	script, err := command.Output()
	require.NoError(t, err, complaints.String())
	return script
}

// restore runs a dump in an empty database.
func restore(t *testing.T, options sqlstore.Options, script []byte) sqlstore.Options {
	driver, source := "sqlite", filepath.Join(options.Dir, "parklock.db")
	if options.MySQL != "" {
		config, err := mysql.ParseDSN(options.MySQL)
		require.NoError(t, err)
		config.MultiStatements = true
		driver, source = "mysql", config.FormatDSN()
	}
	db, err := sqlx.Open(driver, source)
	require.NoError(t, err)
	defer db.Close()
	_, err = db.Exec(string(script))
	require.NoError(t, err)
	return options
}
