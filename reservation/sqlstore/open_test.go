package sqlstore_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"parklock/reservation"
	"parklock/reservation/sqlstore"
)

func requireRefusal(t *testing.T, options sqlstore.Options, message string) {
	t.Helper()
	_, err := sqlstore.Open(t.Context(), options)
	require.ErrorContains(t, err, message)
}

func TestASecondProcessWaitsItsTurn(t *testing.T) {
	eachDatabase(t, func(t *testing.T, options sqlstore.Options) {
		first := open(t, options)
		for _, value := range []string{"old", "new"} {
			require.NoError(t, first.PutSetting(t.Context(), "limits", value))
		}
		requireRefusal(t, options, "another Parklock process")
		require.NoError(t, first.Close())

		second := open(t, options)
		require.Regexp(t, "^[a-z0-9]{16}$", second.DeploymentID())
		require.Equal(t, first.DeploymentID(), second.DeploymentID())
		require.NotEqual(t, first.DeploymentID(), open(t, sqlstore.Options{Dir: t.TempDir()}).DeploymentID())
		for name, want := range map[string]string{"limits": "new", "Limits": ""} {
			value, err := second.Setting(t.Context(), name)
			require.NoError(t, err)
			require.Equal(t, want, value)
		}
	})
}

func TestReadOnlyChangesNothing(t *testing.T) {
	eachDatabase(t, func(t *testing.T, options sqlstore.Options) {
		readOnly := options
		readOnly.ReadOnly = true
		requireRefusal(t, readOnly, "found no Parklock store")
		if options.Dir != "" {
			files, err := os.ReadDir(options.Dir)
			require.NoError(t, err)
			require.Empty(t, files)
		}

		o := newLot(t, open(t, options), "mall")
		require.NoError(t, o.Close())
		reader := open(t, readOnly)
		require.Equal(t, o.DeploymentID(), reader.DeploymentID())
		require.Error(t, reader.PutSetting(t.Context(), "limits", "none"))
		require.Error(t, reader.Commit(t.Context(), &reservation.Batch{Fence: o.fence}))

		o.Store = open(t, options) // the reader took no lock
		o.exec("DELETE FROM schema_versions WHERE version_id > 1")
		requireRefusal(t, readOnly, "start its server once to upgrade")
	})
}

func TestANewerSchemaIsRefused(t *testing.T) {
	eachDatabase(t, func(t *testing.T, options sqlstore.Options) {
		o := newLot(t, open(t, options), "mall")
		o.exec("INSERT INTO schema_versions (version_id, is_applied) VALUES (9999, 1)")
		require.NoError(t, o.Close())
		for _, options.ReadOnly = range []bool{false, false, true} { // a refusal keeps no lock
			requireRefusal(t, options, "schema version 9999, and this program knows only up to")
		}
	})
}

func TestOptionsThatCannotWork(t *testing.T) {
	requireRefusal(t, sqlstore.Options{}, "data directory")
	requireRefusal(t, sqlstore.Options{Dir: t.TempDir(), Shared: true}, "several nodes need MySQL")
	requireRefusal(t, sqlstore.Options{MySQL: "ann@unix(" + t.TempDir() + "/none)/"}, "names no database")
	_, err := sqlstore.Open(t.Context(), sqlstore.Options{MySQL: "ann:hunter2/%zzsecret"})
	require.ErrorContains(t, err, "must look like")
	require.NotContains(t, err.Error(), "secret")

	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "parklock.db"), []byte("slot,level\nA1,B1\n"), 0o600))
	requireRefusal(t, sqlstore.Options{Dir: dir}, "not a database")
}

func TestSQLiteIsDurableAndPrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "50% of lot #1?")
	store := open(t, sqlstore.Options{Dir: dir})
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1"} {
		var value string
		require.NoError(t, store.Writer().Get(&value, "PRAGMA "+pragma))
		require.Equal(t, want, value, pragma)
	}
	for _, name := range []string{"parklock.db", "parklock.db-wal"} {
		info, err := os.Stat(filepath.Join(dir, name))
		require.NoError(t, err)
		require.Equal(t, os.FileMode(0o600), info.Mode(), name)
	}
}

// requireRestored checks a copy that was taken while whileSelling ran.
func requireRestored(t *testing.T, options sqlstore.Options, acknowledged int) {
	restored := &owner{Store: open(t, options), t: t, fence: reservation.Fence{Lot: "mall"}}
	require.Empty(t, restored.audit())
	stored := len(restored.column("SELECT id FROM reservations"))
	require.GreaterOrEqual(t, stored, acknowledged)
	require.EqualValues(t, stored+2, restored.reload().Seq, "one commit for each, and two claims")
	restored.put(restored.hold(stored))
}

func TestABackupUnderLoadRestores(t *testing.T) {
	dir := t.TempDir()
	o := newLot(t, open(t, sqlstore.Options{Dir: dir}), "mall")
	source := open(t, sqlstore.Options{Dir: dir, ReadOnly: true})
	whileSelling(t, o, func(acknowledged int) {
		target := t.TempDir()
		path := filepath.Join(target, "parklock.db")
		require.NoError(t, source.Backup(t.Context(), path))
		require.ErrorIs(t, source.Backup(t.Context(), path), os.ErrExist)
		files, err := os.ReadDir(target)
		require.NoError(t, err)
		require.Len(t, files, 1)
		requireRestored(t, sqlstore.Options{Dir: target}, acknowledged)
	})
}
