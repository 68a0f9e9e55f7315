package reservation

import "slices"

// Each attempt costs calls to the provider, and stays with its reservation.
// The cap on recent ones passes, so that declines do not lock a car in.
const (
	maxRecentAttempts, attemptPeriod = 10, 10 * minute
	maxAttempts                      = 500
)

func (c Pay) decide(l *lot) (Result, error) {
	b, err := l.findOwn(c.Driver, c.Reservation)
	if err != nil {
		return Result{}, err
	}
	if b.State != Held && !b.extending() {
		return Result{}, b.wrongState("pay for")
	}
	if l.now >= b.ExpiresAt {
		return Result{}, Errorf(WrongState, "the time to pay has run out")
	}
	owed := Window{b.PaidUntil, b.End}
	if b.Amount == b.Paid {
		l.change(b, func() { l.confirm(b, owed.End, 0) })
		return b.result(), nil
	}
	// Only the first attempt buys time, or a driver could hold a slot for ever.
	deadline := b.ExpiresAt
	if !slices.ContainsFunc(b.Payments, func(p Payment) bool { return p.Window == owed }) {
		deadline = max(deadline, l.deadline(&b.Reservation, l.config.PayGraceSeconds))
	}
	return l.openAttempt(b, Payment{Window: owed, Amount: b.Amount - b.Paid, Deadline: deadline})
}

func (l *lot) openAttempt(b *booking, p Payment) (Result, error) {
	if len(b.Payments) >= maxAttempts {
		return Result{}, Errorf(WrongState, "a reservation takes at most %d payment attempts", maxAttempts)
	}
	if n := len(b.Payments); n >= maxRecentAttempts && l.now < b.Payments[n-maxRecentAttempts].CreatedAt+attemptPeriod {
		return Result{}, Errorf(WrongState, "%d payment attempts were made within %d minutes; finish one, or wait", maxRecentAttempts, attemptPeriod/minute)
	}
	p.ID, p.Reservation, p.Lot = b.ID+idSeparator+decimal(len(b.Payments)+1), b.ID, l.Lot
	p.State, p.Currency, p.CreatedAt = PaymentOpen, b.Currency, l.now
	l.change(b, func() {
		b.Payments = append(b.Payments, p)
		if !p.isBill() {
			b.ExpiresAt = p.Deadline
		}
	})
	return b.resultWith(p.ID), nil
}

// confirm is the edit that marks the stay as settled up to until.
func (l *lot) confirm(b *booking, until Time, paid int64) {
	if b.State != Parked {
		b.State = Confirmed
	}
	b.PaidUntil, b.ExpiresAt, b.EndedAt, b.Reason = until, 0, 0, ""
	b.Paid += paid
	b.Amount = b.Paid
	if b.Paid > 0 {
		b.GuestAddress = ""
	}
	l.closeAttempts(b)
}

// closeAttempts is the edit that has the provider close the attempts still open.
func (l *lot) closeAttempts(b *booking) {
	for i := range b.Payments {
		if p := &b.Payments[i]; p.State == PaymentOpen {
			p.Deadline = min(p.Deadline, l.now)
			l.turn.payments = true
		}
	}
}

func (b *booking) payment(id string) *Payment {
	if i := slices.IndexFunc(b.Payments, func(p Payment) bool { return p.ID == id }); i >= 0 {
		return &b.Payments[i]
	}
	return nil
}

func (b *booking) resultWith(paymentID string) Result {
	result := b.result()
	result.Payment = b.payment(paymentID)
	return result
}
