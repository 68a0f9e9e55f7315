package reservation

import (
	"cmp"
	"strings"

	"parklock/reservation/internal/plate"
)

// startSlack lets a start that has just passed mean now, for slow hands and clocks.
const startSlack = 5 * minute

func (c Hold) decide(l *lot) (Result, error) {
	w, err := l.window(c.Start, c.Minutes)
	if err = cmp.Or(err, c.check()); err != nil {
		return Result{}, err
	}
	bay, err := c.choose(l, w)
	waits := c.Wait && bay == nil
	if err != nil && !waits {
		return Result{}, err
	}
	r := Reservation{Driver: c.Driver, GuestAddress: c.GuestAddress, Plate: strings.TrimSpace(c.Plate), Window: w}
	if err := l.checkCaps(&r); err != nil {
		return Result{}, err
	}
	if waits {
		return l.joinWaitlist(r, c.Wish)
	}
	l.grant(&r, bay, w)
	b := l.create(r)
	b.newDeadline = true
	return b.result(), nil
}

func (c Hold) check() error {
	if c.Wait && (c.Slot != "" || c.Start != 0) {
		return Errorf(BadRequest, "the waitlist takes no slot and no start")
	}
	if len(c.GuestAddress) > maxAddressBytes {
		return Errorf(BadRequest, "the guest's address must be at most %d bytes", maxAddressBytes)
	}
	return cmp.Or(c.Wish.check(), checkPlate(c.Plate))
}

// choose returns the bay that the hold gets, or why there is none.
func (c Hold) choose(l *lot, w Window) (*bay, error) {
	if c.Slot == "" {
		if bay := l.bestBay(c.Wish, w); bay != nil {
			return bay, nil
		}
		return nil, errLotFull
	}
	bay, err := l.bayNamed(c.Slot)
	if err != nil || l.isFree(bay, w) {
		return bay, err
	}
	if other := bay.bookingIn(w, nil); other != nil && other.Driver == c.Driver {
		return nil, Errorf(AlreadyYours, "you have this slot already, as reservation %s", other.ID)
	}
	return nil, errSlotTaken
}

// grant makes r a hold on the bay.
func (l *lot) grant(r *Reservation, bay *bay, w Window) {
	r.State, r.Slot, r.Window, r.PaidUntil = Held, bay.ID, w, w.Start
	r.Amount, r.Currency = l.price(w.Start, w.End), l.config.Currency
	r.NoShowMinutes = l.config.NoShowMinutes
	r.ExpiresAt = l.deadline(r, l.config.HoldSeconds)
}

// deadline allows a time to pay, but none once there is nothing left to buy.
func (l *lot) deadline(r *Reservation, allowedSeconds int) Time {
	return min(l.now+seconds(allowedSeconds), l.releaseTime(r))
}

// window checks a requested stay. A zero start means now.
func (l *lot) window(start Time, stayMinutes int) (Window, error) {
	if err := checkRange("minutes", stayMinutes, 1, MaxStayMinutes); err != nil {
		return Window{}, err
	}
	if start != 0 && (start < l.now-startSlack || start > l.now+maxDaysAhead*day) {
		return Window{}, Errorf(BadRequest, "start must be from now to %d days ahead", maxDaysAhead)
	}
	start = max(start, l.now)
	return Window{start, start + minutes(stayMinutes)}, nil
}

// checkPlate follows no country's pattern. An empty plate is none.
func checkPlate(text string) error {
	if err := checkText("plate", text, 0, maxPlateChars); err != nil {
		return err
	}
	if strings.TrimSpace(text) != "" && plate.Key(text) == "" {
		return Errorf(BadRequest, "plate must have a letter or a digit")
	}
	return nil
}
