package reservation

import (
	"context"

	"parklock/reservation/tariff"
)

// Command is one request to a lot. A lot checks every field itself, but for
// Operator, which is the subject of a verified token.
type Command interface {
	// decide changes the lot only when it returns no error.
	decide(l *lot) (Result, error)
}

// Commands returns a zero value of every command, for codecs to register.
func Commands() []Command {
	return []Command{
		Quote{}, Hold{}, Pay{}, Cancel{}, Extend{}, Blocked{}, Inspect{},
		Settle{}, Expire{}, Gate{}, Bill{}, Sense{},
		Configure{}, Move{}, GiveBack{}, MarkGone{}, Close{}, Reopen{}, ListClosures{},
	}
}

// Result is a command's answer. Each command names the fields that it sets.
type Result struct {
	Reservation *Reservation
	Payment     *Payment
	Price       *Price
	Snapshot    *Snapshot
	Gate        *GateDecision
	Affected    []Reservation
	Closures    []Closure
	Pending     []Pending
}

// Router takes commands to the lot's actor, wherever that runs.
type Router interface {
	// Submit never blocks. It calls done exactly once, from any goroutine and
	// perhaps before it returns; done must not block. A non-nil error is an *Error.
	Submit(lot string, command Command, done func(Result, error))
	// Create makes the lot exist and take commands. It leaves an existing lot as it is.
	Create(ctx context.Context, lot string, config *Config) error
}

// Do submits a command and waits for its answer. If ctx ends first, the
// command may still take effect.
func Do(ctx context.Context, router Router, lot string, command Command) (Result, error) {
	var (
		result Result
		err    error
		done   = make(chan struct{})
	)
	router.Submit(lot, command, func(r Result, e error) {
		result, err = r, e
		close(done)
	})
	select {
	case <-done:
		return result, err
	case <-ctx.Done():
		return Result{}, errUnavailable
	}
}

// Quote asks for the Price of a stay. A zero Start means now.
type Quote struct {
	Start   Time
	Minutes int
}

// Price is an amount and, for a Quote, how it adds up.
type Price struct {
	Amount   int64         `json:"amount"`
	Currency string        `json:"currency"`
	Lines    []tariff.Line `json:"lines"`
}

// Hold asks for a Reservation on Slot, or else on the best slot that fits Wish.
// A zero Start means now.
type Hold struct {
	Driver string
	// GuestAddress is the network address of a driver who is a guest, else empty.
	GuestAddress string
	Key          string
	Slot         string
	Wish         Wish
	Start        Time
	Minutes      int
	Plate        string
	// Wait joins the waitlist if the lot is full. It takes no Slot or Start.
	Wait bool
}

// Pay opens an attempt to pay what the Reservation owes. Payment is nil when it
// costs nothing and was confirmed on the spot.
type Pay struct {
	Driver, Key, Reservation string
}

// Cancel ends a Reservation that has not been used. Price is the refund: by the
// lot's policy for its Driver, and in full when an Operator cancels.
type Cancel struct {
	Driver, Operator string // one of the two
	Reservation      string
	Preview          bool // change nothing
}

// Extend holds Minutes more of a Reservation's slot, until Pay settles them.
type Extend struct {
	Driver, Key, Reservation string
	Minutes                  int
}

// Blocked moves a Reservation whose driver finds the bay obstructed.
type Blocked struct {
	Driver, Key, Reservation string
}

// Inspect asks for a Snapshot: of now, or of a window if Minutes is set.
type Inspect struct {
	Start   Time
	Minutes int
}

// Settle reports what the provider says about an attempt. It gives the
// Reservation and the Payment, and is safe to repeat in any order.
type Settle struct {
	Payment  string
	Paid     bool // false: declined or closed
	Amount   int64
	Currency string // upper case
}

// Expire rolls back those of the Reservations that are unpaid past their
// deadline. Pending lists those whose deadline still lies ahead.
type Expire struct {
	Reservations []string // at most MaxTimeoutSize
}

// Pending is a wait and not an instant, because the caller's clock may differ.
type Pending struct {
	Reservation string
	WaitMS      int64
}

// Gate reports a car at a barrier, by Plate or by Code, and gives the Gate decision.
type Gate struct {
	EventID     string
	Direction   string // "in" or "out"
	Plate, Code string
}

// GateDecision tells a barrier what to do.
type GateDecision struct {
	Open     bool   `json:"open"`
	Slot     string `json:"slot,omitempty"`
	Label    string `json:"label,omitempty"`
	Reason   string `json:"reason"`
	Due      int64  `json:"due"`
	Currency string `json:"currency"`
}

// Bill gives the Price that a parked car, named by Plate or Code, must pay to
// leave. With Pay, and something due, it also opens a Payment, or returns the
// one that is open for that price.
type Bill struct {
	Plate, Code string
	Pay         bool
}

// Sense applies bay sensors' readings: all, or none if one is invalid.
type Sense struct {
	Readings []Reading
}

// Reading is what a bay's sensor saw at one time.
type Reading struct {
	Slot     string `json:"slot" db:"slot"`
	Occupied bool   `json:"occupied" db:"occupied"`
	At       Time   `json:"at" db:"read_at"`
	// Since is kept by the lot: the first of the readings that agree with this one.
	Since Time `json:"-" db:"since"`
}

// Configure replaces the lot's Config. It will not drop a slot that is booked.
type Configure struct {
	Operator string
	Config   *Config
	// IfRevision, unless zero, refuses with WrongState if the lot has changed since.
	IfRevision int64
	Preview    bool // change nothing
}

// Move gives a Reservation another Slot, or an equal one if Slot is empty.
// Key is optional; without it, a repeat of the second kind moves it again.
type Move struct {
	Operator, Key, Reservation, Slot string
}

// GiveBack refunds a part of what was paid for a Reservation, which stays as it is.
type GiveBack struct {
	Operator, Key, Reservation string
	Amount                     int64
}

// MarkGone completes the Reservation of a car whose exit was not seen.
type MarkGone struct {
	Operator, Reservation string
}

// Close adds the Closure, or replaces the one with its ID. Affected lists the
// reservations in its way, as they are after those that can be moved have been.
type Close struct {
	Operator string
	Closure  Closure
	Preview  bool // change nothing
}

// Closure takes the slots that match all of Slots, Zone and Level, where set,
// out of use for a window. A zero Start means now.
type Closure struct {
	ID    string   `json:"id"`
	Slots []string `json:"slots,omitempty"`
	Zone  string   `json:"zone,omitempty"`
	Level string   `json:"level,omitempty"`
	Window
	Note string `json:"note,omitempty"`
}

// Reopen removes a closure. It is safe to repeat.
type Reopen struct {
	Operator, Closure string
}

// ListClosures asks for the Closures that have not ended.
type ListClosures struct{}
