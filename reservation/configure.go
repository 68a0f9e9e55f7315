package reservation

import (
	"fmt"
	"reflect"
)

// decide keeps every reservation, with its price and deadline.
func (c Configure) decide(l *lot) (Result, error) {
	if err := c.Config.Validate(); err != nil {
		return Result{}, err
	}
	if c.IfRevision != 0 && c.IfRevision != l.revision {
		return Result{}, Errorf(WrongState, "the lot has changed since revision %d; read it again", c.IfRevision)
	}
	if err := l.checkKeepsBooked(c.Config); err != nil || c.Preview {
		return Result{}, err
	}
	if !reflect.DeepEqual(c.Config, l.config) {
		if err := l.rebuild(c.Config); err != nil {
			return Result{}, err
		}
		l.revision++
		l.turn.Config = c.Config
	}
	l.log(Action{Operator: c.Operator, Kind: "configure", Detail: fmt.Sprintf("revision %d, %d slots", l.revision, len(l.bays))})
	return Result{}, nil
}

func (l *lot) checkKeepsBooked(config *Config) error {
	kept := make(map[string]bool, len(config.Slots))
	for _, slot := range config.Slots {
		kept[slot.ID] = true
	}
	var lost []string
	for i := range l.bays {
		if bay := &l.bays[i]; len(bay.bookings) > 0 && !kept[bay.ID] {
			lost = append(lost, bay.ID)
		}
	}
	if len(lost) > 0 {
		return Errorf(WrongState, "slots would drop %d booked slots, such as %q; move or cancel their reservations first", len(lost), lost[:min(len(lost), 5)])
	}
	return nil
}
