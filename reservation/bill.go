package reservation

import (
	"slices"

	"parklock/reservation/internal/plate"
)

// billTime is how long a price quoted at the exit can be paid.
const billTime = 10 * minute

func (c Bill) decide(l *lot) (Result, error) {
	car, err := identify(c.Plate, c.Code)
	if err != nil {
		return Result{}, err
	}
	b := l.parkedCar(car)
	if b == nil {
		return Result{}, Errorf(NotFound, "no such car is in the lot")
	}
	// Anyone may ask, so the answer shows nothing of the reservation.
	result := Result{Price: &Price{Amount: l.due(b), Currency: b.Currency}}
	if !c.Pay || result.Price.Amount == 0 {
		return result, nil
	}
	if i := slices.IndexFunc(b.Payments, func(p Payment) bool {
		return p.isBill() && p.State == PaymentOpen && p.Amount == result.Price.Amount && l.now < p.Deadline
	}); i >= 0 {
		result.Payment = &b.Payments[i]
		return result, nil
	}
	opened, err := l.openAttempt(b, Payment{Window: Window{b.PaidUntil, l.now}, Amount: result.Price.Amount, Deadline: l.now + billTime})
	result.Payment = opened.Payment
	return result, err
}

// isBill tells a payment for time already spent from one that needs a slot.
func (p Payment) isBill() bool { return p.End <= p.CreatedAt }

// due is what a parked car must pay before it leaves.
func (l *lot) due(b *booking) int64 {
	if b.Currency != l.config.Currency {
		return 0 // the tariff cannot price it
	}
	// The grace runs from the end of the booking, or from paying at the exit.
	// A walk-in that has paid nothing has none.
	paidUntil := l.coveredUntil(b)
	graceFrom := paidUntil
	for _, p := range b.Payments {
		if p.isBill() && p.State == PaymentApplied {
			graceFrom = max(graceFrom, min(p.SettledAt, p.CreatedAt+billTime))
		}
	}
	if paidUntil > b.Start && l.now <= graceFrom+minutes(l.config.ExitGraceMinutes) {
		return 0
	}
	return l.priceBeyond(b, paidUntil, l.now)
}

// coveredUntil is PaidUntil, put off by the time so far that the car's other,
// unused bookings have paid for: it came hours early, or booked again and stayed.
func (l *lot) coveredUntil(parked *booking) Time {
	until, counted := parked.PaidUntil, parked.PaidUntil
	for _, other := range slices.SortedFunc(slices.Values(l.byPlate[plate.Shape(parked.plateKey)]), byStart) {
		from, to := max(other.Start, counted), min(other.PaidUntil, l.now)
		if other.State == Confirmed && other.samePlate(parked) && from < to {
			until, counted = until+to-from, to
		}
	}
	return until
}

// creditStay keeps what an unused booking covers, now that it ends. It reports
// whether the booking's car is inside.
func (l *lot) creditStay(unused *booking) bool {
	parked := l.exactMatch(car{key: unused.plateKey}, isParked)
	if parked == nil || parked.extending() {
		return false
	}
	if covered := unused.PaidUntil - max(unused.Start, parked.PaidUntil); covered > 0 {
		l.change(parked, func() { parked.PaidUntil += covered })
	}
	return true
}
