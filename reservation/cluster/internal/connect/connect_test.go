package connect

import (
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

func TestTheSchemeChoosesTheClient(t *testing.T) {
	open := func(url string) redis.UniversalClient {
		client, err := Redis(url)
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, client.Close()) })
		return client
	}
	single := open("rediss://user:p%40ss@127.0.0.1:1/2").(*redis.Client).Options()
	require.NotNil(t, single.TLSConfig)
	require.Equal(t, "p@ss", single.Password)
	require.Equal(t, 2, single.DB)

	sharded := open("redis+cluster://127.0.0.1:1?addr=127.0.0.1:2").(*redis.ClusterClient).Options()
	require.Equal(t, []string{"127.0.0.1:1", "127.0.0.1:2"}, sharded.Addrs)
	require.True(t, open("redis+sentinel://127.0.0.1:1?master_name=m").(*redis.Client).Options().ContextTimeoutEnabled)
}

func TestErrorsNameTheCauseAndNotThePassword(t *testing.T) {
	for url, want := range map[string]string{
		"127.0.0.1:6379":                        "redis://host:6379",
		"redis://:hunter2%@127.0.0.1":           "percent-encode",
		"redis://:hunter2/x@127.0.0.1":          "percent-encode",
		"redis://u:12/hunter2@127.0.0.1":        "percent-encode",
		"redis+ring://:hunter2@127.0.0.1":       "+sentinel or +cluster",
		"redis+sentinel://:hunter2@127.0.0.1":   "master_name",
		"redis://:hunter2@127.0.0.1?colour=red": "colour",
	} {
		_, err := Redis(url)
		require.ErrorContains(t, err, want)
		require.NotContains(t, err.Error(), "hunter2")
	}
}
