package demo

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"parklock/reservation"
	"parklock/server/client"
	"parklock/server/token"
)

// Demo is a running server, seen from outside.
type Demo struct {
	url      string
	secret   []byte
	operator client.API
}

// Create puts the sample lots on a server with sandbox payments, and parks some cars in them.
func Create(ctx context.Context, url string, secret []byte) (*Demo, error) {
	d := &Demo{url: url, secret: secret}
	signed, err := d.sign(token.Operator, "demo")
	if err != nil {
		return nil, err
	}
	d.operator = client.API{URL: url, Token: signed}
	for _, lot := range samples {
		config, err := lot.config()
		if err != nil {
			return nil, err
		}
		if err := d.operator.Do(ctx, http.MethodPut, "/v1/lots/"+lot.id, config, nil); err != nil {
			return nil, err
		}
		// Cars that only the bay sensors know, scattered and thinning out upstairs.
		var readings []reservation.Reading
		for range lot.parked {
			slot := config.Slots[min(rand.N(len(config.Slots)), rand.N(len(config.Slots)))]
			readings = append(readings, reservation.Reading{Slot: slot.ID, Occupied: true, At: reservation.At(time.Now())})
		}
		if err := d.operator.Do(ctx, http.MethodPost, "/v1/lots/"+lot.id+"/sensors", map[string]any{"readings": readings}, nil); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// Links lists the pages to open.
func (d *Demo) Links() string {
	return fmt.Sprintf("  Map      %[1]s/\n  Kiosk    %[1]s/kiosk/%[2]s\n  Console  %[1]s/console#token=%[3]s\n",
		d.url, samples[0].id, d.operator.Token)
}

// Drive runs the simulated drivers until ctx ends.
func (d *Demo) Drive(ctx context.Context) {
	var drivers sync.WaitGroup
	for _, lot := range samples {
		for n := range lot.drivers {
			drivers.Go(func() { d.drive(ctx, lot.id, fmt.Sprintf("simulated-%s-%d", lot.id, n)) })
		}
	}
	drivers.Wait()
}

func (d *Demo) sign(role token.Role, subject string) (string, error) {
	return token.Sign(d.secret, token.Claims{Subject: subject, Role: role, Expires: time.Now().AddDate(0, 1, 0)})
}
