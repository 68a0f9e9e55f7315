package reservation

func (c Settle) decide(l *lot) (Result, error) {
	b, err := l.find(c.target())
	if err != nil || b.payment(c.Payment) == nil {
		return Result{}, Errorf(NotFound, "no such payment")
	}
	if c.Paid && (c.Amount <= 0 || len(c.Currency) != 3) {
		return Result{}, Errorf(BadRequest, "a payment needs an amount above zero and a three-letter currency")
	}
	switch p := *b.payment(c.Payment); {
	case c.Paid && p.SettledAt == 0:
		l.receive(b, p, c)
	case !c.Paid && p.State == PaymentOpen:
		l.change(b, func() { b.payment(p.ID).State = PaymentFailed })
	}
	return b.resultWith(c.Payment), nil
}

// receive decides, once, what money that has arrived becomes: time on a slot, or a refund.
func (l *lot) receive(b *booking, asked Payment, got Settle) {
	var bay *bay
	if got.Amount == asked.Amount && got.Currency == asked.Currency {
		bay = l.bayFor(b, asked)
	}
	l.change(b, func() {
		p := b.payment(asked.ID)
		p.Amount, p.Currency, p.SettledAt = got.Amount, got.Currency, l.now
		if bay == nil {
			p.State = PaymentReturned
			l.refundPayment(b, p, p.Amount, "unused")
			l.compensate(b, ActionRefund, TriggerPayment)
			return
		}
		p.State = PaymentApplied
		late := !p.isBill() && b.ExpiresAt == 0
		if b.extending() {
			if p.End < b.End {
				l.compensate(b, ActionShorten, TriggerPayment)
			}
			b.dropExtension() // what this payment bought replaces it
		}
		if !p.isBill() {
			b.Slot, b.End = bay.ID, p.End
		}
		l.confirm(b, p.End, p.Amount)
		if late {
			b.Reason = ReasonLatePayment
			l.compensate(b, ActionReseat, TriggerPayment)
		}
	})
}

// bayFor returns the bay on which the payment can have what it paid for, or nil.
func (l *lot) bayFor(b *booking, p Payment) *bay {
	if p.Start != b.PaidUntil {
		return nil // another payment has bought this time
	}
	switch b.State {
	case Held:
		if l.now < l.releaseTime(&b.Reservation) {
			return b.bay
		}
	case Expired:
		if was := l.bayByID[b.Slot]; was != nil && l.now < l.releaseTime(&b.Reservation) {
			if l.isFree(was, b.Window) {
				return was
			}
			return l.equalBay(was, b.Window)
		}
	case Confirmed, Parked:
		if p.isBill() || p.End <= b.End || b.bay.unpromised(p.Window, b) {
			return b.bay
		}
	}
	return nil
}

func (l *lot) compensate(b *booking, action, trigger string) {
	c := Compensation{Reservation: b.ID, Action: action, Trigger: trigger, At: l.now}
	if trigger != TriggerPayment {
		c.Due = b.ExpiresAt
	}
	l.turn.Compensations = append(l.turn.Compensations, c)
}
