package reservation

import (
	"cmp"
	"fmt"
	"slices"
)

const (
	maxClosures     = 256
	maxClosureSlots = 1000
	maxClosureDays  = 3650
)

// closure is a Closure that has not ended, with the bays that it selects.
type closure struct {
	Closure
	bays []*bay
}

func (c Close) decide(l *lot) (Result, error) {
	c.Closure.Start = max(c.Closure.Start, l.now)
	if err := l.checkClosure(c.Closure); err != nil {
		return Result{}, err
	}
	var affected []*booking
	for _, bay := range l.selectBays(c.Closure) {
		for _, b := range bay.bookings {
			if l.needs(b, b.State == Parked).overlaps(c.Closure.Window) {
				affected = append(affected, b)
			}
		}
	}
	if !c.Preview {
		detail := fmt.Sprintf("%s to %s %s", c.Closure.Start, c.Closure.End, c.Closure.Note)
		l.log(Action{Operator: c.Operator, Kind: "close", Target: c.Closure.ID, Detail: detail})
		l.close(c.Closure)
		for _, b := range affected {
			if b.State != Parked && b.bay.closedIn(b.Window) {
				l.moveAside(b) // if it cannot be, protect tries again before its driver comes
			}
		}
	}
	result := Result{Affected: make([]Reservation, len(affected))}
	for i, b := range affected {
		result.Affected[i] = b.Reservation
	}
	return result, nil
}

func (c Reopen) decide(l *lot) (Result, error) {
	if found := l.closureNamed(c.Closure); found != nil {
		l.log(Action{Operator: c.Operator, Kind: "reopen", Target: found.ID})
		l.dropClosure(found)
	}
	return Result{}, nil
}

func (ListClosures) decide(l *lot) (Result, error) { return Result{Closures: l.listClosures()}, nil }

func (l *lot) listClosures() []Closure {
	list := make([]Closure, len(l.closures))
	for i, c := range l.closures {
		list[i] = c.Closure
	}
	slices.SortFunc(list, func(a, b Closure) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.ID, b.ID)) })
	return list
}

func (l *lot) checkClosure(c Closure) error {
	if err := cmp.Or(
		checkBytes("id", c.ID, maxNameChars),
		checkText("id", c.ID, 1, maxNameChars),
		checkText("note", c.Note, 0, maxTextChars),
		checkRange("the number of slots", len(c.Slots), 0, maxClosureSlots),
	); err != nil {
		return err
	}
	for _, id := range c.Slots {
		if _, err := l.bayNamed(id); err != nil {
			return err
		}
	}
	switch {
	case c.End <= c.Start || c.End > l.now+maxClosureDays*day:
		return Errorf(BadRequest, "end must be after start and now, and within %d days", maxClosureDays)
	case len(l.selectBays(c)) == 0:
		return Errorf(NotFound, "no slot matches slots, zone and level")
	case len(l.closures) >= maxClosures && l.closureNamed(c.ID) == nil:
		return Errorf(WrongState, "a lot has at most %d closures", maxClosures)
	}
	return nil
}

func (l *lot) selectBays(c Closure) []*bay {
	named := make(map[string]bool, len(c.Slots))
	for _, id := range c.Slots {
		named[id] = true
	}
	var bays []*bay
	for i := range l.bays {
		bay := &l.bays[i]
		if (len(named) == 0 || named[bay.ID]) && (c.Zone == "" || c.Zone == bay.Zone) && (c.Level == "" || c.Level == bay.Level) {
			bays = append(bays, bay)
		}
	}
	return bays
}

func (l *lot) closureNamed(id string) *closure {
	if i := slices.IndexFunc(l.closures, func(c *closure) bool { return c.ID == id }); i >= 0 {
		return l.closures[i]
	}
	return nil
}

// close stores the closure, in place of any with its id.
func (l *lot) close(c Closure) {
	if old := l.closureNamed(c.ID); old != nil {
		l.dropClosure(old)
	}
	l.turn.closures[c.ID] = true
	for _, bay := range l.addClosure(c).bays {
		l.protect(bay)
	}
}

func (l *lot) addClosure(c Closure) *closure {
	added := &closure{Closure: c, bays: l.selectBays(c)}
	l.closures = append(l.closures, added)
	for _, bay := range added.bays {
		bay.closures = append(bay.closures, added)
		l.refresh(bay)
	}
	l.nextClosureEdge = min(l.nextClosureEdge, added.nextEdge(l.now))
	return added
}

func (l *lot) dropClosure(c *closure) {
	l.closures, l.turn.closures[c.ID] = without(l.closures, c), true
	for _, bay := range c.bays {
		bay.closures = without(bay.closures, c)
		l.release(bay)
	}
}

func (c *closure) nextEdge(now Time) Time {
	if now < c.Start {
		return c.Start
	}
	return c.End
}

// advanceClosures begins and ends the closures whose time has come.
func (l *lot) advanceClosures() {
	edge := l.nextClosureEdge
	if l.now < edge {
		return
	}
	l.nextClosureEdge = never
	for _, c := range slices.Clone(l.closures) {
		if l.now >= c.End {
			l.dropClosure(c)
			continue
		}
		if edge <= c.Start && c.Start <= l.now {
			for _, bay := range c.bays {
				l.refresh(bay)
			}
		}
		l.nextClosureEdge = min(l.nextClosureEdge, c.nextEdge(l.now))
	}
}
