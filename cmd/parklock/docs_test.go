package main

import (
	"os"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"
)

func TestTheManualHasEveryCommandAndEveryFlagOfServe(t *testing.T) {
	manual, err := os.ReadFile("../../docs/commands.md")
	require.NoError(t, err)
	for _, cmd := range rootCommand().Commands() {
		require.Contains(t, string(manual), "`parklock "+cmd.Name()+"`")
	}
	serveCommand().Flags().VisitAll(func(flag *pflag.Flag) {
		require.Contains(t, string(manual), "`--"+flag.Name+"`")
	})
}
