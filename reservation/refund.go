package reservation

func (c GiveBack) decide(l *lot) (Result, error) {
	b, err := l.find(c.Reservation)
	if err != nil {
		return Result{}, err
	}
	if left := b.refundable(); c.Amount < 1 || c.Amount > left {
		return Result{}, Errorf(BadRequest, "amount must be from 1 to the %d that is paid and not yet refunded", left)
	}
	l.change(b, func() { l.refund(b, c.Amount, "operator") })
	l.log(Action{Operator: c.Operator, Kind: "refund", Target: b.ID, Detail: decimal(c.Amount) + " " + b.Currency})
	return b.result(), nil
}

// refundable is what has been paid and not given back.
func (b *booking) refundable() (amount int64) {
	for _, p := range b.Payments {
		if p.State == PaymentApplied {
			amount += p.Amount - p.Refunded
		}
	}
	return amount
}

// refund is the edit that spreads an amount over the booking's payments, newest first.
func (l *lot) refund(b *booking, amount int64, reason string) {
	for i := len(b.Payments) - 1; i >= 0; i-- {
		p := &b.Payments[i]
		if part := min(amount, p.Amount-p.Refunded); p.State == PaymentApplied && part > 0 {
			l.refundPayment(b, p, part, reason)
			amount -= part
		}
	}
}

func (l *lot) refundPayment(b *booking, p *Payment, amount int64, reason string) {
	p.Refunds++
	p.Refunded += amount
	b.Refunded += amount
	l.turn.payments = true
	l.turn.Refunds = append(l.turn.Refunds, Refund{
		ID: p.ID + idSeparator + decimal(p.Refunds), Payment: p.ID, Lot: l.Lot,
		Amount: amount, Currency: p.Currency, Reason: reason, CreatedAt: l.now,
	})
}
