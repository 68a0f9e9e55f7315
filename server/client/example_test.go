package client_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parklock/reservation"
	"parklock/server"
	"parklock/server/client"
	"parklock/server/internal/testnode"
)

// reserve becomes a guest, holds the best free slot and pays for it in the sandbox.
func reserve(ctx context.Context, out io.Writer, url, lot string) error {
	var guest struct{ Token string }
	if err := (client.API{URL: url}).Do(ctx, "POST", "/v1/guests", nil, &guest); err != nil {
		return err
	}
	confirmed := make(chan reservation.Reservation, 1)
	driver, err := client.Dial(ctx, url, client.Options{Token: guest.Token, OnPush: func(push client.Push) {
		if push.Reservation.State == reservation.Confirmed && len(confirmed) == 0 {
			confirmed <- push.Reservation
		}
	}})
	if err != nil {
		return err
	}
	defer driver.Close()

	held, err := driver.Hold(ctx, client.Request{Lot: lot, Minutes: 120})
	if err != nil {
		return err
	}
	_, checkout, err := driver.Pay(ctx, held.ID)
	if err != nil {
		return err
	}
	if checkout != nil { // a person would open this URL
		if err := (client.API{URL: checkout.URL}).Do(ctx, "POST", "", map[string]string{"outcome": "paid"}, nil); err != nil {
			return err
		}
	}
	select {
	case booked := <-confirmed:
		_, err = fmt.Fprintf(out, "Park in %s. You paid %d.\n", booked.Slot, booked.Paid)
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// This needs a server with guests and sandbox payments, such as `parklock demo`.
func Example() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	if err := reserve(ctx, os.Stdout, "http://127.0.0.1:8080", "riverside"); err != nil {
		log.Print(err)
	}
}

func TestExample(t *testing.T) {
	node := testnode.Start(t, func(o *server.Options) { o.Guests = true })
	node.PutLot("riverside", 2)
	var out strings.Builder
	require.NoError(t, reserve(patient(t), &out, node.URL, "riverside"))
	require.Equal(t, "Park in A-1. You paid 1200.\n", out.String())
}
