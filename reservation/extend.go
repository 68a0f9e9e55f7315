package reservation

// decide holds the extra time as a hold holds a slot: it is the driver's at
// once, and is taken back if it is not paid by the deadline.
func (c Extend) decide(l *lot) (Result, error) {
	b, err := l.findOwn(c.Driver, c.Reservation)
	if err != nil {
		return Result{}, err
	}
	if err := checkRange("minutes", c.Minutes, 1, MaxStayMinutes); err != nil {
		return Result{}, err
	}
	extra := Window{b.End, b.End + minutes(c.Minutes)}
	switch {
	case b.State != Confirmed && b.State != Parked:
		return Result{}, b.wrongState("extend")
	case b.extending():
		return Result{}, Errorf(WrongState, "pay for the last extension first")
	case b.PaidUntil != b.End || b.Currency != l.config.Currency:
		return Result{}, Errorf(WrongState, "this stay can no longer be extended")
	case extra.End-b.Start > minutes(MaxStayMinutes):
		return Result{}, Errorf(BadRequest, "minutes would take the stay past %d minutes", MaxStayMinutes)
	case extra.End <= l.now:
		return Result{}, Errorf(BadRequest, "minutes must take the end of the stay past now")
	case !b.bay.unpromised(extra, b):
		return Result{}, errSlotTaken
	}
	l.change(b, func() {
		b.Amount += l.priceBeyond(b, b.PaidUntil, extra.End)
		b.End, b.Reason = extra.End, ""
		b.ExpiresAt, b.newDeadline = l.deadline(&b.Reservation, l.config.HoldSeconds), true
	})
	return b.result(), nil
}

func (b *booking) extending() bool {
	return b.ExpiresAt != 0 && (b.State == Confirmed || b.State == Parked)
}

// dropExtension is the edit that takes unpaid time back.
func (b *booking) dropExtension() { b.End, b.Amount, b.ExpiresAt = b.PaidUntil, b.Paid, 0 }
