package verdict

import (
	"maps"

	"parklock/reservation"
)

// Settled checks promises two to six. Expiry, refunds and pushes take time, so
// a violation counts only if it does not go away.
func Settled(e *Evidence) []Violation {
	q := newInquiry(e)
	q.checkShown()
	q.checkRollbacks()
	q.checkNotices()
	q.checkMoney()
	q.checkMaps()
	q.checkRepeats()
	return q.violations
}

func (q *inquiry) checkShown() {
	type version struct {
		id     string
		number int64
	}
	known := map[version]reservation.Reservation{}
	for _, r := range q.Reservations {
		known[version{r.ID, r.Version}] = r
	}
	for _, shown := range q.Shown {
		stored, v := q.byID[shown.ID], version{shown.ID, shown.Version}
		if stored.Version < shown.Version {
			q.broken(2, "version %d of %s was shown, but is not stored", shown.Version, shown.ID)
		}
		if other, ok := known[v]; ok && (other.State != shown.State || other.Slot != shown.Slot || other.Paid != shown.Paid) {
			q.broken(2, "version %d of %s was both %s on %s and %s on %s", v.number, v.id, shown.State, shown.Slot, other.State, other.Slot)
		}
		known[v] = shown
	}
	for _, r := range q.Reservations {
		_, asked := q.Endings[r.ID]
		if ended := r.State == reservation.Cancelled || r.State == reservation.Completed; ended != asked {
			q.broken(2, "%s is %s, but that its driver ended it is %t", r.ID, r.State, asked)
		}
		if h := q.byPlate[r.Plate]; h.Reservation == "" && !h.Unsure {
			q.broken(2, "%s exists, but its hold was refused", r.ID)
		}
	}
}

func (q *inquiry) checkRollbacks() {
	for _, r := range q.Reservations {
		rollbacks, due := q.actions[r.ID][reservation.ActionRollback], len(q.actions[r.ID][reservation.ActionReseat])
		if r.State == reservation.Expired || q.cancelledAfterRollback(r) {
			due++
		}
		switch {
		case r.State == reservation.Held && r.Lot != q.Lasting:
			q.broken(3, "%s is unpaid, and still held", r.ID)
		case r.State == reservation.Expired && r.Paid > 0:
			q.broken(3, "%s was paid, and then rolled back", r.ID)
		case len(rollbacks) != due || due > 1:
			q.broken(3, "%s is %s, and has %d rollback records", r.ID, r.State, len(rollbacks))
		case due == 1 && rollbacks[0].At < rollbacks[0].Due:
			q.broken(3, "%s was rolled back before its deadline", r.ID)
		}
	}
}

// cancelledAfterRollback reports a cancel that came too late to free the slot, and only stopped a payment.
func (q *inquiry) cancelledAfterRollback(r reservation.Reservation) bool {
	return r.State == reservation.Cancelled && r.Paid == 0 && len(q.actions[r.ID][reservation.ActionRollback]) > 0
}

// checkNotices expects the last word on each reservation on every connection that was open throughout its life.
func (q *inquiry) checkNotices() {
	for _, r := range q.Reservations {
		for _, l := range q.Listeners {
			throughout := !l.Since.IsZero() && l.Since.Before(q.byPlate[r.Plate].Call)
			if l.Driver == r.Driver && throughout && l.Versions[r.ID] != r.Version {
				q.broken(3, "the driver of %s heard of version %d on %s, but it is %s at version %d", r.ID, l.Versions[r.ID], l.Node, r.State, r.Version)
			}
		}
	}
}

func (q *inquiry) checkMoney() {
	charged, applied := map[string]bool{}, map[string]int64{}
	for _, p := range q.Payments {
		charged[p.ID] = p.Charged > 0
		final, kept := p.State == reservation.PaymentApplied || p.State == reservation.PaymentReturned, int64(0)
		// Drivers cancel within minutes of paying, which gives everything back.
		if p.State == reservation.PaymentApplied && q.byID[p.Reservation].State != reservation.Cancelled {
			kept = p.Charged
		}
		if p.State == reservation.PaymentApplied {
			applied[p.Reservation] += p.Charged
		}
		if final != charged[p.ID] || p.Charged-p.GivenBack != kept {
			q.broken(4, "payment %s is %s, but the provider took %d and gave back %d", p.ID, p.State, p.Charged, p.GivenBack)
		}
	}
	for _, id := range q.Paid {
		if !charged[id] {
			q.broken(4, "payment %s was taken, but is not stored", id)
		}
	}
	for _, r := range q.Reservations {
		bought := r.State == reservation.Confirmed || r.State == reservation.Parked || r.State == reservation.Completed
		if applied[r.ID] != r.Paid || r.Paid > r.Amount || bought && r.Paid < r.Amount {
			q.broken(4, "%s is %s with %d of %d paid, and its payments add up to %d", r.ID, r.State, r.Paid, r.Amount, applied[r.ID])
		}
	}
}

func (q *inquiry) checkMaps() {
	shows := map[reservation.State]reservation.SlotState{
		reservation.Held: reservation.SlotHeld, reservation.Confirmed: reservation.SlotReserved, reservation.Parked: reservation.SlotOccupied,
	}
	truth := map[string]map[string]reservation.SlotState{}
	for lot, slots := range q.Slots {
		truth[lot] = map[string]reservation.SlotState{}
		for _, slot := range slots {
			truth[lot][slot] = reservation.SlotFree
		}
	}
	for _, r := range q.Reservations {
		if state, live := shows[r.State]; live {
			truth[r.Lot][r.Slot] = state
		}
	}
	for _, m := range q.Maps {
		if m.Stale {
			q.broken(5, "%s has no current map of lot %s", m.Holder, m.Lot)
		} else if !maps.Equal(m.Slots, truth[m.Lot]) {
			q.broken(5, "%s shows lot %s as %v, but it is %v", m.Holder, m.Lot, m.Slots, truth[m.Lot])
		}
	}
}

func (q *inquiry) checkRepeats() {
	made, attempts := map[string]string{}, map[string]int{}
	for _, p := range q.Payments {
		attempts[p.Reservation]++
	}
	for _, r := range q.Reservations {
		if other, twice := made[r.Plate]; twice {
			q.broken(6, "one hold made both %s and %s", other, r.ID)
		}
		made[r.Plate] = r.ID
		if attempts[r.ID] > q.PayKeys[r.ID] {
			q.broken(6, "%s has %d payments from %d keys", r.ID, attempts[r.ID], q.PayKeys[r.ID])
		}
	}
}
