package reservation

import "slices"

// coolingOff is how long after paying a driver gets that payment back, whatever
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
	case Cancelled:
		refund = b.Paid - refund // what it got back before
	case Expired:
		// Left as it is, a payment still on its way would confirm what was called off.
		if !c.Preview && slices.ContainsFunc(b.Payments, func(p Payment) bool { return p.SettledAt == 0 }) {
			l.cancel(b, reason, refund, c.Operator)
		}
	case Waiting, Held, Confirmed:
		if c.Operator == "" {
			refund = l.refundByPolicy(b)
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

func (l *lot) refundByPolicy(b *booking) int64 {
	policy, all := l.config.Cancellation, b.refundable()
	if l.now <= b.Start-minutes(policy.FullRefundMinutesBefore) {
		return all
	}
	var fresh int64
	for _, p := range b.Payments {
		if p.State == PaymentApplied && l.now < p.SettledAt+coolingOff {
			fresh += p.Amount - p.Refunded
		}
	}
	return fresh + (all-fresh)*int64(policy.LateRefundPercent)/100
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
