package reservation

// sweepDelay is how long the lot leaves a due hold to the outbox's consumer.
const sweepDelay = 5 * second

// decide trusts nothing about the timeout but the names in it: the hold may
// have been paid, cancelled or given more time since.
func (c Expire) decide(l *lot) (Result, error) {
	if len(c.Reservations) > MaxTimeoutSize {
		return Result{}, Errorf(BadRequest, "a timeout names at most %d reservations", MaxTimeoutSize)
	}
	var result Result
	for _, id := range c.Reservations {
		switch b := l.live[id]; {
		case b == nil || !b.awaitsPayment():
		case l.now < b.ExpiresAt:
			result.Pending = append(result.Pending, Pending{id, int64(b.ExpiresAt - l.now)})
		default:
			l.rollBack(b, TriggerKafka)
		}
	}
	return result, nil
}

func (b *booking) awaitsPayment() bool { return b.State == Held || b.extending() }

// sweepTime is when the lot enforces a deadline by itself, and as which trigger.
func (l *lot) sweepTime(b *booking) (Time, string) {
	if l.rules.outbox {
		return b.ExpiresAt + sweepDelay, TriggerSweeper
	}
	return b.ExpiresAt, TriggerTimer
}

func (l *lot) rollBack(b *booking, trigger string) {
	l.change(b, func() {
		if b.State == Held {
			l.compensate(b, ActionRollback, trigger)
			l.end(b, Expired, ReasonPaymentTimeout)
			return
		}
		l.compensate(b, ActionShorten, trigger)
		b.dropExtension()
		b.Reason = ReasonExtensionTimeout
		l.closeAttempts(b)
	})
}

// timeouts groups the turn's new deadlines into outbox rows. Holds of one turn
// mostly share a deadline, so a rush costs a row a batch and not a row a hold.
func (l *lot) timeouts() []Timeout {
	var rows []Timeout
	filling := map[Time]int{}
	for _, b := range l.turn.bookings {
		if !b.newDeadline || !b.awaitsPayment() {
			continue
		}
		i, ok := filling[b.ExpiresAt]
		if !ok || len(rows[i].Reservations) == MaxTimeoutSize {
			i, filling[b.ExpiresAt] = len(rows), len(rows)
			rows = append(rows, Timeout{Lot: l.Lot, Due: b.ExpiresAt})
		}
		rows[i].Reservations = append(rows[i].Reservations, b.ID)
	}
	return rows
}
