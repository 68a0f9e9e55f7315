package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"parklock/reservation/sqlstore"
	"parklock/server/client"
)

func TestServeRefusesUnsafeOrIncompleteSettings(t *testing.T) {
	t.Parallel()
	for names, flags := range map[string][]string{
		"--payments":       {},
		"at least 32":      {"--payments", "sandbox", "--secret", "short"},
		"--secret":         {"--payments", "sandbox", "--redis", "redis://127.0.0.1:1"},
		"--stripe-key":     {"--payments", "stripe"},
		"--gateway-secret": {"--payments", "gateway", "--gateway-url", "http://127.0.0.1:1"},
		"serve --help":     {"--no-such-flag"},
	} {
		require.Contains(t, fails(t, append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...), names)
	}
}

func TestFromASpreadsheetToAnAuditedLot(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	require.Contains(t, fails(t, "token", "--data", data, "--subject", "op"), "--secret")

	cmd := command(t, "serve", "--listen", "127.0.0.1:0")
	cmd.Env = append(cmd.Env, "PARKLOCK_PAYMENTS=sandbox", "PARKLOCK_DATA="+data, "PARKLOCK_LISTEN=the flag wins")
	server := startProcess(t, cmd, serveIsReady)
	require.Contains(t, fails(t, "serve", "--listen", "127.0.0.1:0", "--payments", "sandbox", "--data", data), "another")
	made, err := os.Stat(filepath.Join(data, "secret"))
	require.NoError(t, err)
	require.EqualValues(t, 0o600, made.Mode().Perm())

	file := filepath.Join(t.TempDir(), "bays.csv")
	require.NoError(t, os.WriteFile(file, []byte("\ufeffID;Level\r\n007;B1\r\n008;B1\r\n"), 0o600))
	load := []string{"import", file, "--lot", "mall", "--server", server.url, "--token"}
	require.Contains(t, fails(t, append(load, succeeds(t, "token", "--data", data, "--subject", "ann"))...), "forbidden")
	load = append(load, succeeds(t, "token", "--data", data, "--subject", "op", "--role", "operator", "--lots", "mall"))
	require.Contains(t, succeeds(t, append(load, "--dry-run")...), "would create mall: 2 slots")
	require.Contains(t, succeeds(t, load...), "Created mall: 2 slots, 0 unchanged.\nAdded 2: 007, 008")

	ann := client.API{URL: server.url, Token: succeeds(t, "token", "--data", data, "--subject", "ann"), Header: http.Header{"Idempotency-Key": {"k"}}}
	require.NoError(t, ann.Do(t.Context(), http.MethodPost, "/v1/lots/mall/holds", object{"slot": "008", "minutes": 60}, nil))
	require.NoError(t, os.WriteFile(file, []byte("id\n007\n"), 0o600))
	require.Contains(t, fails(t, load...), `"008"`)
	require.Equal(t, "No violations.", succeeds(t, "audit", "--data", data))
	require.Zero(t, server.stop(syscall.SIGTERM))

	store, err := sqlstore.Open(t.Context(), sqlstore.Options{Dir: data})
	require.NoError(t, err)
	_, err = store.Writer().Exec("UPDATE reservations SET paid = 1")
	require.NoError(t, err)
	require.NoError(t, store.Close())
	require.Contains(t, fails(t, "audit", "--data", data), "mall_")
}

func TestTheDemoHasLotsAndTraffic(t *testing.T) {
	t.Parallel()
	demo := startProcess(t, command(t, "demo", "--listen", "127.0.0.1:0"), `Map +(\S+)/$`)
	var guest struct{ Token string }
	require.NoError(t, client.API{URL: demo.url}.Do(t.Context(), http.MethodPost, "/v1/guests", nil, &guest))
	changed := make(chan struct{}, 1)
	watcher, err := client.Dial(t.Context(), demo.url, client.Options{Token: guest.Token, OnPush: func(push client.Push) {
		if push.Type == "changes" && len(changed) == 0 {
			changed <- struct{}{}
		}
	}})
	require.NoError(t, err)
	defer watcher.Close()
	_, err = watcher.Watch(t.Context(), "riverside")
	require.NoError(t, err)
	receive(t, changed)
	require.Zero(t, demo.stop(syscall.SIGINT))
}
