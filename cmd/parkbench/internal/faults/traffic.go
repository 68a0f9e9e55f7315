package faults

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"time"

	"parklock/cmd/parkbench/internal/faults/site"
	"parklock/cmd/parkbench/internal/faults/verdict"
	"parklock/reservation"
	"parklock/server/client"
	"parklock/server/token"
)

// trip is one driver's dealings over one hold.
type trip struct {
	*driver
	request client.Request
	held    reservation.Reservation
}

// drive makes trips until the round stops.
func (d *driver) drive(ctx context.Context, random *rand.Rand) {
	for !d.stopping.Load() && site.Sleep(ctx, time.Duration(random.IntN(120))*time.Millisecond) {
		slot := "" // the best that is free
		if random.IntN(5) > 0 {
			slot = slotName(random.IntN(slotsPerLot))
		}
		t := d.newTrip(d.lots[random.IntN(len(d.lots))], slot)
		plan, byCar := random.IntN(100), random.IntN(2) == 0
		aroundDeadline := holdSeconds*time.Second + time.Duration(random.IntN(1500)-300)*time.Millisecond
		if !t.hold(ctx, d.Nodes) {
			continue
		}
		switch {
		case plan < 10: // walks away
		case plan < 50:
			t.cancel(ctx)
		case plan < 55:
			if checkout := t.checkout(ctx); checkout != nil && t.cancel(ctx) {
				t.complete(ctx, checkout, "paid")
			}
		case plan < 70:
			if checkout := t.checkout(ctx); checkout != nil {
				d.trips.Go(func() {
					site.Sleep(ctx, aroundDeadline)
					t.payAndUse(ctx, checkout, byCar)
				})
			}
		case plan < 80:
			if checkout := t.checkout(ctx); checkout != nil {
				t.complete(ctx, checkout, "declined")
			}
			fallthrough
		default:
			if checkout := t.checkout(ctx); checkout != nil {
				t.payAndUse(ctx, checkout, byCar)
			}
		}
	}
}

func (d *driver) newTrip(lot, slot string) *trip {
	key := d.newKey()
	return &trip{driver: d, request: client.Request{Op: "hold", Lot: lot, Slot: slot, Minutes: stayMinutes, Key: key, Plate: key}}
}

// succeeded notes a violation unless the request succeeded or got one of the expected refusals.
func (t *trip) succeeded(what string, o outcome, expected ...reservation.Code) bool {
	if o.err != nil && !slices.Contains(expected, reservation.AsError(o.err).Code) {
		t.broken(2, "%s for plate %s in lot %s ended in: %v", what, t.request.Plate, t.request.Lot, o.err)
	}
	return o.err == nil
}

func (t *trip) hold(ctx context.Context, through []*site.Node) bool {
	reply, o := t.call(ctx, through, t.request)
	hold := verdict.Hold{Span: o.Span, Lot: t.request.Lot, Driver: t.name, Slot: t.request.Slot, Plate: t.request.Plate, Unsure: o.unsure}
	if t.succeeded("hold", o, reservation.SlotTaken, reservation.AlreadyYours, reservation.LotFull) {
		t.held = reply.Reservation
		hold.Slot, hold.Reservation = t.held.Slot, t.held.ID
	}
	t.record(func(h *verdict.History) { h.Holds = append(h.Holds, hold) })
	return o.err == nil
}

// cancel returns false if the hold stays expired.
func (t *trip) cancel(ctx context.Context) bool {
	reply, o := t.call(ctx, t.Nodes, client.Request{Op: "cancel", Reservation: t.held.ID})
	if !t.succeeded("cancel", o) || reply.Reservation.State != reservation.Cancelled {
		return false
	}
	t.record(func(h *verdict.History) { h.Endings[t.held.ID] = o.Span })
	return true
}

// checkout returns nil if the time to pay has run out.
func (t *trip) checkout(ctx context.Context) *client.Checkout {
	t.record(func(h *verdict.History) { h.PayKeys[t.held.ID]++ })
	reply, o := t.call(ctx, t.Nodes, client.Request{Op: "pay", Reservation: t.held.ID, Key: t.newKey()})
	t.succeeded("pay", o, reservation.WrongState)
	return reply.Payment
}

// complete acts as the customer at the provider, which then tells any node.
func (t *trip) complete(ctx context.Context, checkout *client.Checkout, result string) bool {
	address, err := url.Parse(checkout.URL)
	if !t.succeeded("checkout", outcome{err: err}) || !t.succeeded("webhook", t.webhook(ctx, address.Path, result)) {
		return false
	}
	if result == "paid" {
		t.record(func(h *verdict.History) {
			h.Paid, t.webhooks = append(h.Paid, checkout.ID), append(t.webhooks, address.Path)
		})
	}
	return true
}

func (r *round) webhook(ctx context.Context, path, result string) outcome {
	return r.persist(ctx, r.Nodes, func(ctx context.Context, n *site.Node) error {
		return r.API(n, "").Do(ctx, http.MethodPost, path, map[string]string{"outcome": result}, nil)
	})
}

// payAndUse leaves the slot booked if the round is ending, so that the final maps have something to show.
func (t *trip) payAndUse(ctx context.Context, checkout *client.Checkout, byCar bool) {
	if !t.complete(ctx, checkout, "paid") || !t.awaitPayment(ctx, checkout.ID) || t.stopping.Load() {
		return
	}
	if !byCar {
		t.cancel(ctx)
		return
	}
	t.gate(ctx, "in")
	when := t.gate(ctx, "out")
	t.record(func(h *verdict.History) { h.Endings[t.held.ID] = when })
}

// awaitPayment repeats the hold, which shows its reservation as it is now, and reports whether the payment bought it.
func (t *trip) awaitPayment(ctx context.Context, id string) bool {
	for began := time.Now(); time.Since(began) < site.Patience; site.Sleep(ctx, 200*time.Millisecond) {
		reply, o := t.call(ctx, t.Nodes, t.request)
		if !t.succeeded("repeated hold", o) {
			return false
		}
		if reply.Reservation.ID != t.held.ID {
			t.broken(6, "the hold that gave %s gave %s when repeated", t.held.ID, reply.Reservation.ID)
			return false
		}
		for _, p := range reply.Reservation.Payments {
			if p.ID == id && (p.State == reservation.PaymentApplied || p.State == reservation.PaymentReturned) {
				return p.State == reservation.PaymentApplied
			}
		}
	}
	return false // the verdict names the payment
}

// gate sends the event twice, as a barrier that missed the answer would, and returns the time of the first.
func (t *trip) gate(ctx context.Context, direction string) verdict.Span {
	event := map[string]string{"event_id": t.newKey(), "direction": direction, "code": t.held.Code}
	barrier := t.Token(token.Gate, "barrier")
	var decisions [2]reservation.GateDecision
	var outcomes [2]outcome
	for i := range decisions {
		outcomes[i] = t.persist(ctx, t.Nodes, func(ctx context.Context, n *site.Node) error {
			return t.API(n, barrier).Do(ctx, http.MethodPost, "/v1/lots/"+t.held.Lot+"/gate", event, &decisions[i])
		})
		t.succeeded("gate", outcomes[i])
	}
	if !decisions[0].Open || decisions[0] != decisions[1] {
		t.broken(6, "going %s, the car of %s got %+v and then %+v", direction, t.held.ID, decisions[0], decisions[1])
	}
	return outcomes[0].Span
}
