package reservation

import "slices"

// coolingOff is how long after paying a driver gets everything back, whatever
// the policy: a stay that starts now would otherwise forgive no mistake.
const coolingOff = 5 * minute

func (c Cancel) decide(l *lot) (Result, error) {
	b, err := l.findOwn(c.Driver, c.Reservation)
	reason := ReasonByDriver
	if c.Operator != "" {
		b, err = l.find(c.Reservation)
		reason = ReasonByOperator
	}
	if err != nil {
		return Result{}, err
	}
	refund := b.refundable()
	switch b.State {
	case Cancelled, Expired:
		refund = b.Paid - refund // what it got back before
	case Waiting, Held, Confirmed:
		if c.Operator == "" && !l.refundsInFull(b) {
			refund = refund * int64(l.config.Cancellation.LateRefundPercent) / 100
		}
		if !c.Preview {
			l.cancel(b, reason, refund, c.Operator)
		}
	default:
		return Result{}, b.wrongState("cancel")
	}
	result := b.result()
	result.Price = &Price{Amount: refund, Currency: b.Currency}
	return result, nil
}

func (l *lot) refundsInFull(b *booking) bool {
	first := slices.IndexFunc(b.Payments, func(p Payment) bool { return p.State == PaymentApplied })
	return first < 0 || l.now < b.Payments[first].SettledAt+coolingOff ||
		l.now <= b.Start-minutes(l.config.Cancellation.FullRefundMinutesBefore)
}

func (l *lot) cancel(b *booking, reason Reason, refund int64, operator string) {
	l.change(b, func() {
		l.end(b, Cancelled, reason)
		l.refund(b, refund, "cancelled")
	})
	if reason != ReasonByDriver {
		l.log(Action{Operator: operator, Kind: "cancel", Target: b.ID, Detail: string(reason)})
	}
}
