package reservation

// decide runs after the turn's other commands, so that the snapshot is exactly
// the state at its sequence.
func (c Inspect) decide(l *lot) (Result, error) {
	state := func(b *bay) SlotState { return b.state }
	if c != (Inspect{}) {
		w, err := l.window(c.Start, c.Minutes)
		if err != nil {
			return Result{}, err
		}
		state = func(b *bay) SlotState { return b.stateIn(w, l.now, nil) }
	}
	snapshot := &Snapshot{Epoch: l.Epoch, Seq: l.Seq, Revision: l.revision, Slots: l.slots(state)}
	if l.writes() {
		snapshot.Seq++
	}
	return Result{Snapshot: snapshot}, nil
}

func (l *lot) slots(state func(*bay) SlotState) []Change {
	slots := make([]Change, len(l.bays))
	for i := range l.bays {
		slots[i] = Change{l.bays[i].ID, state(&l.bays[i])}
	}
	return slots
}
