// Parkbench puts Parklock under load and under faults, on this machine alone.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// root gets its commands from the files beside this one.
var root = &cobra.Command{
	Use:           "parkbench",
	Short:         "Measure Parklock beside its peers, and show that faults lose nothing",
	SilenceErrors: true,
	SilenceUsage:  true,
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if err := root.ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "parkbench:", err)
		os.Exit(1)
	}
}
