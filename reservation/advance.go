package reservation

// maxAlarmsPerTurn bounds a transaction when many bookings fall due at once.
const maxAlarmsPerTurn = 2000

// advance moves the lot's clock, and does what has fallen due.
func (l *lot) advance(now Time) error {
	was := l.now
	if l.setClock(now); l.now < was {
		// The alarms lead only forwards.
		if err := l.rebuild(l.config); err != nil {
			return err
		}
	}
	l.advanceClosures()
	for range maxAlarmsPerTurn {
		b, at, ok := l.agenda.First()
		if !ok || Time(at) > l.now {
			break
		}
		l.attend(b)
	}
	l.handOutVacated()
	return nil
}

// nextAlarm returns when advance next has work, which may be already.
func (l *lot) nextAlarm() Time {
	if _, at, ok := l.agenda.First(); ok {
		return min(Time(at), l.nextClosureEdge)
	}
	return l.nextClosureEdge
}

// releaseTime is when a booking whose car has not come loses its bay.
func (l *lot) releaseTime(r *Reservation) Time {
	if l.watchesNoShow(r) && r.State != Parked {
		return min(r.End, r.Start+minutes(max(r.NoShowMinutes, l.config.NoShowMinutes)))
	}
	return r.End
}

// watchesNoShow lets a change of the setting favour the bookings that exist,
// as when the gates fail, but never forfeit them.
func (l *lot) watchesNoShow(r *Reservation) bool {
	return min(r.NoShowMinutes, l.config.NoShowMinutes) > 0
}

// attend never ends a parked car's booking: only its exit frees the bay.
func (l *lot) attend(b *booking) {
	sweepAt, trigger := l.sweepTime(b)
	bay := b.bay
	switch {
	case b.State == Waiting:
		l.change(b, func() { l.end(b, Expired, ReasonWaitTimeout) })
		return
	case b.awaitsPayment() && l.now >= sweepAt:
		l.rollBack(b, trigger)
	case b.State == Confirmed && l.now >= l.releaseTime(&b.Reservation):
		carIsInside := l.creditStay(b)
		l.change(b, func() {
			if l.watchesNoShow(&b.Reservation) && !carIsInside {
				l.end(b, NoShow, "")
			} else {
				l.end(b, Completed, ReasonWindowEnded)
			}
		})
	}
	l.refresh(bay)
	l.protect(bay)
	l.schedule(b)
}

// schedule sets the booking's alarm to the next moment that matters to it.
func (l *lot) schedule(b *booking) {
	next := never
	switch {
	case b.State == Waiting:
		next = b.ExpiresAt
	case b.State.Live():
		for _, edge := range [...]Time{l.guardTime(b), b.Start, b.End} {
			if edge > l.now {
				next = min(next, edge)
			}
		}
		if b.awaitsPayment() {
			sweepAt, _ := l.sweepTime(b)
			next = min(next, sweepAt)
		}
		if b.State == Confirmed {
			next = min(next, l.releaseTime(&b.Reservation))
		}
		if !b.displaced && l.mustMove(b) {
			next = l.now
		}
	}
	if next == never {
		l.agenda.Clear(&b.alarm)
		return
	}
	l.agenda.Set(&b.alarm, int64(next))
}
