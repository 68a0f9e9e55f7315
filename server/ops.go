package server

import (
	"context"
	"net/url"
	"slices"
	"time"

	"parklock/reservation"
	"parklock/server/internal/admit"
	"parklock/server/token"
)

// op is a request that reads the same on the socket and over HTTP.
type op struct {
	name   string
	public bool // else it takes a driver
	// takesSlot marks what earlier guests lose when guests are turned off.
	takesSlot bool
	// guestRules apply to guests as well, whose identities cost nothing.
	rules, guestRules admit.Rules
	target            target
	// command is what the target's lot is asked. It is nil for an op without a target.
	command func(*caller, *request) reservation.Command
	// Exactly one of these makes the answer. Only fetch may wait.
	answer func(reservation.Result) answer
	fetch  func(*Server, context.Context, *caller, reservation.Result) (answer, error)
}

// target is the field that leads an op to its lot.
type target string

const (
	byLot         target = "lot"
	byReservation target = "reservation"
)

const (
	publicRules = admit.Address | admit.Node
	driverRules = admit.Driver | publicRules
	holdRules   = driverRules | admit.Cluster
)

var ops = index([]*op{
	{name: "quote", public: true, rules: publicRules, target: byLot, answer: priceAnswer,
		command: func(_ *caller, r *request) reservation.Command {
			return reservation.Quote{Start: r.Start, Minutes: r.Minutes}
		}},
	{name: "hold", takesSlot: true, rules: holdRules, target: byLot, answer: reservationAnswer,
		command: func(c *caller, r *request) reservation.Command { return hold(c, r, false) }},
	{name: "wait", takesSlot: true, rules: holdRules, target: byLot, answer: reservationAnswer,
		command: func(c *caller, r *request) reservation.Command { return hold(c, r, true) }},
	{name: "pay", rules: admit.Payer, guestRules: admit.PayerAddress, target: byReservation, fetch: (*Server).checkout,
		command: func(c *caller, r *request) reservation.Command {
			return reservation.Pay{Driver: c.Subject, Key: r.Key, Reservation: r.Reservation}
		}},
	{name: "cancel_quote", rules: driverRules, target: byReservation, answer: cancelQuoteAnswer,
		command: func(c *caller, r *request) reservation.Command {
			return reservation.Cancel{Driver: c.Subject, Reservation: r.Reservation, Preview: true}
		}},
	{name: "cancel", rules: driverRules, target: byReservation, answer: cancelAnswer,
		command: func(c *caller, r *request) reservation.Command {
			return reservation.Cancel{Driver: c.Subject, Reservation: r.Reservation}
		}},
	{name: "extend", rules: driverRules, target: byReservation, answer: reservationAnswer,
		command: func(c *caller, r *request) reservation.Command {
			return reservation.Extend{Driver: c.Subject, Key: r.Key, Reservation: r.Reservation, Minutes: r.Minutes}
		}},
	{name: "blocked", rules: driverRules, target: byReservation, answer: reservationAnswer,
		command: func(c *caller, r *request) reservation.Command {
			return reservation.Blocked{Driver: c.Subject, Key: r.Key, Reservation: r.Reservation}
		}},
	{name: "reservations", rules: driverRules, fetch: (*Server).ownReservations},
})

func index(list []*op) map[string]*op {
	byName := map[string]*op{}
	for _, o := range list {
		byName[o.name] = o
	}
	return byName
}

// clear checks that the caller may make the request now, and returns its lot.
func (s *Server) clear(o *op, c *caller, r *request) (string, error) {
	now, lot := s.options.Now(), ""
	switch o.target {
	case byLot:
		lot = r.Lot
	case byReservation:
		lot = reservation.LotOf(r.Reservation)
	}
	if !o.public {
		if err := c.may(now, lot, token.Driver); err != nil {
			return "", err
		}
	}
	if o.target != "" && lot == "" {
		return "", badRequest("%s must be an id", o.target)
	}
	rules := o.rules
	if c.Guest {
		if o.takesSlot && !s.options.Guests {
			return "", errNoGuests
		}
		rules |= o.guestRules
	}
	return lot, s.admission.Request(rules, c.Subject, c.address, now)
}

func hold(c *caller, r *request, wait bool) reservation.Hold {
	h := reservation.Hold{
		Driver: c.Subject, Key: r.Key, Slot: r.Slot, Wish: r.Wish, Start: r.Start, Minutes: r.Minutes, Plate: r.Plate, Wait: wait,
	}
	if c.Guest {
		h.GuestAddress = c.address
	}
	return h
}

func reservationAnswer(result reservation.Result) answer {
	return answer{Reservation: result.Reservation}
}

func priceAnswer(result reservation.Result) answer {
	return answer{Amount: &result.Price.Amount, Currency: result.Price.Currency, Lines: new(listed(result.Price.Lines))}
}

func cancelQuoteAnswer(result reservation.Result) answer {
	return answer{Refund: &result.Price.Amount, Currency: result.Price.Currency}
}

func cancelAnswer(result reservation.Result) answer {
	return answer{Reservation: result.Reservation, Refund: &result.Price.Amount}
}

func (s *Server) checkout(ctx context.Context, c *caller, result reservation.Result) (answer, error) {
	a := answer{Reservation: result.Reservation}
	if result.Payment == nil {
		return a, nil
	}
	checkout, err := s.options.Payments.Checkout(ctx, *result.Payment, c.origin, "/?reservation="+url.QueryEscape(a.Reservation.ID))
	a.Payment = &checkout
	return a, err
}

// recently is how long an ended reservation stays in its driver's list.
const recently = 24 * time.Hour

func (s *Server) ownReservations(ctx context.Context, c *caller, _ reservation.Result) (answer, error) {
	all, err := s.options.Records.OfDriver(ctx, c.Subject, reservation.At(s.options.Now().Add(-recently)))
	allowed := slices.DeleteFunc(all, func(r reservation.Reservation) bool { return !c.Allows(r.Lot) })
	return answer{Reservations: new(listed(allowed))}, err
}
