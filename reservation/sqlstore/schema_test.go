package sqlstore_test

import (
	"io/fs"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"parklock/reservation/sqlstore"
)

// These describe a schema in words that are the same for both databases.
const (
	sqliteSchemaSQL = `WITH t AS (SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%' AND name <> 'schema_versions')
		SELECT concat_ws(' ', t.name, 'column', c.cid + 1, c.name, iif(c.type = 'INTEGER', 'number', 'bytes'),
			iif(c."notnull", 'required', 'optional'), 'default=' || trim(c.dflt_value, '''')) FROM t, pragma_table_info(t.name) c
		UNION ALL SELECT concat_ws(' ', t.name, 'index PRIMARY unique', c.pk, c.name) FROM t, pragma_table_info(t.name) c WHERE c.pk
		UNION ALL SELECT concat_ws(' ', t.name, 'index', i.name, iif(i."unique", 'unique', 'plain'), c.seqno + 1, c.name)
			FROM t, pragma_index_list(t.name) i, pragma_index_info(i.name) c WHERE i.origin <> 'pk'
		UNION ALL SELECT concat_ws(' ', t.name, 'references', f."table", f.on_delete) FROM t, pragma_foreign_key_list(t.name) f`

	mysqlSchemaSQL = `SELECT CONCAT_WS(' ', table_name, 'column', ordinal_position, column_name, IF(data_type LIKE '%int', 'number', 'bytes'),
			IF(is_nullable = 'NO', 'required', 'optional'), CONCAT('default=', IF(column_default LIKE '0x%', UNHEX(SUBSTR(column_default, 3)), column_default)))
			FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name <> 'schema_versions'
		UNION ALL SELECT CONCAT_WS(' ', table_name, 'index', index_name, IF(non_unique, 'plain', 'unique'), seq_in_index, column_name)
			FROM information_schema.statistics WHERE table_schema = DATABASE() AND table_name <> 'schema_versions'
		UNION ALL SELECT CONCAT_WS(' ', table_name, 'references', referenced_table_name, delete_rule)
			FROM information_schema.referential_constraints WHERE constraint_schema = DATABASE()`
)

func schemaOf(t *testing.T, store *sqlstore.Store) []string {
	t.Helper()
	query := sqliteSchemaSQL
	if store.Reader().DriverName() == "mysql" {
		query = mysqlSchemaSQL
	}
	lines := (&owner{Store: store, t: t}).column(query)
	require.Contains(t, lines, "receipts index PRIMARY unique 2 digest")
	slices.Sort(lines)
	return lines
}

func TestBothDatabasesHaveTheSameMigrations(t *testing.T) {
	require.Equal(t, migrationsOf(t, "sqlite"), migrationsOf(t, "mysql"))
}

func migrationsOf(t *testing.T, dialect string) []string {
	names, err := fs.Glob(os.DirFS("migrations/"+dialect), "*.sql")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	return names
}
