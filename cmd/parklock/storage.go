package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"parklock/payment"
	"parklock/reservation/sqlstore"
)

const defaultData = "parklock-data"

func storageFlags(flags *pflag.FlagSet, data, mysql *string) {
	flags.StringVar(data, "data", defaultData, "`directory` for the SQLite store and the generated secret")
	flags.StringVar(mysql, "mysql", "", "use MySQL, at this `DSN`: user:password@tcp(host:3306)/database")
}

// withStore makes a command that reads the store, also while a server runs on it.
func withStore(cmd *cobra.Command, run func(store *sqlstore.Store, args []string) error) *cobra.Command {
	options := sqlstore.Options{ReadOnly: true}
	storageFlags(cmd.Flags(), &options.Dir, &options.MySQL)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		store, err := sqlstore.Open(cmd.Context(), options)
		if err != nil {
			return err
		}
		return errors.Join(run(store, args), store.Close())
	}
	return cmd
}

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit",
		Short: "Check the stored data against the promises",
		Long: "Checks that no slot is sold twice, that every unpaid hold was rolled back once, and that every payment\n" +
			"is a reservation or a refund. It can run beside a live server. Exits 1 if anything is wrong.",
		Args: cobra.NoArgs,
	}
	// So that serve's storage flags can be passed on as they are.
	cmd.Flags().String("redis", "", "ignored: SQL holds all that is checked")
	cmd.Flags().String("kafka", "", "ignored, likewise")
	return withStore(cmd, func(store *sqlstore.Store, _ []string) error {
		ofLots, lotsErr := store.Audit(cmd.Context(), now())
		ofMoney, moneyErr := payment.Audit(cmd.Context(), store.Reader(), now())
		if err := errors.Join(lotsErr, moneyErr); err != nil {
			return fmt.Errorf("the audit did not finish: %w", err)
		}
		if violations := slices.Concat(ofLots, ofMoney); len(violations) > 0 {
			return errors.Join(printf(cmd, "%s\n", strings.Join(violations, "\n")), errors.New("the audit found violations"))
		}
		return printf(cmd, "No violations.\n")
	})
}

func backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the SQLite store to a new file, while the server runs",
		Args:  cobra.ExactArgs(1),
	}
	return withStore(cmd, func(store *sqlstore.Store, args []string) error { return store.Backup(cmd.Context(), args[0]) })
}
