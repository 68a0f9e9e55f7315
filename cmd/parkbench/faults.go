package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"parklock/cmd/parkbench/internal/faults"
	"parklock/cmd/parkbench/internal/faults/site"
)

func init() {
	var options faults.Options
	cmd := &cobra.Command{
		Use:   "faults [SCENARIO...]",
		Short: "Break a cluster of three nodes, and check that nothing is lost",
		Long: "Builds the server, starts a MySQL, a Redis and a Kafka of its own, and runs the scenarios (default: all)\n" +
			"on three processes. Run it inside a clone of Parklock. Exits 1 on any violation.\n\n" + faults.Help(),
		Example: "  parkbench faults mixed --faults 20 --only kill,cut-mysql --seed 7",
		RunE: func(cmd *cobra.Command, scenarios []string) error {
			if options.Scenarios, options.Out = scenarios, cmd.OutOrStdout(); len(scenarios) == 0 {
				options.Scenarios = faults.Scenarios()
			}
			return faults.Run(cmd.Context(), options)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&options.Faults, "faults", 100, "how many faults the mixed scenario injects")
	flags.StringSliceVar(&options.Only, "only", nil, "the `kinds` that it injects (default: all)")
	flags.Uint64Var(&options.Seed, "seed", 1, "fixes the order of the faults and the drivers' plans")
	flags.IntVar(&options.Crowd, "crowd", 5000, "how many clients the crowd scenario cuts off")
	flags.IntVar(&options.FirstPort, "first-port", 17400, fmt.Sprintf("the first of %d free loopback `ports`", site.Ports))
	flags.BoolVar(&options.Keep, "keep", false, "keep the logs and data even if nothing fails")
	root.AddCommand(cmd)
}
