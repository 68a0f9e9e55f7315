package bench

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"

	"parklock/cmd/parkbench/internal/load"
	"parklock/cmd/parkbench/internal/rig"
	"parklock/reservation"
)

// driversPerSlot makes nine answers in ten refusals: in a batch, each slot is cancelled once and held once.
const driversPerSlot = 20

func (b *bench) rush(ctx context.Context) error {
	t, err := b.compare(ctx, b.Runs, bothModes, func(ctx context.Context, who contestant) (f figures, err error) {
		err = b.withStorage(ctx, who, func(storage *rig.Storage) error {
			s := &server{bench: b, who: who, storage: storage, lot: storage.Name, slots: b.size(100)}
			if s.seeded, err = s.rush(ctx, b.seconds(3)); err != nil {
				return err
			}
			f = tallyFigures(s.seeded)
			return s.audit(ctx)
		})
		return f, err
	})
	if err != nil {
		return err
	}
	b.print(t, writes, refusals, shed)
	for _, who := range bothModes {
		b.atLeast(string(who)+": decisions a second", t.at(who, writes)+t.at(who, refusals), 100_000)
	}
	return nil
}

// rush runs the lot in this process.
func (s *server) rush(ctx context.Context, length time.Duration) (load.Tally, error) {
	store, err := s.openStore(ctx, false)
	if err != nil {
		return load.Tally{}, err
	}
	defer store.Close()
	lots := reservation.NewLots(store, reservation.Options{Owner: "rush", Outbox: s.who == onStack, Publish: func(reservation.Update) {}})
	defer lots.Close()
	r := &rush{lots: lots, lot: s.lot, config: load.Lot(s.slots)}
	if err := lots.Create(ctx, s.lot, r.config); err != nil {
		return load.Tally{}, err
	}
	began := time.Now()
	r.until = began.Add(length)
	for i := range s.slots * driversPerSlot {
		r.drivers.Add(1)
		r.hold(load.DriverName(i))
	}
	r.drivers.Wait()
	r.tally.Elapsed, r.tally.Latency = time.Since(began), load.NewHistogram()
	return r.tally, r.failure
}

// rush is drivers who ask again from within each answer.
type rush struct {
	lots    *reservation.Lots
	lot     string
	config  *reservation.Config
	until   time.Time
	drivers sync.WaitGroup

	mu      sync.Mutex
	tally   load.Tally
	failure error
}

func (r *rush) hold(driver string) {
	if time.Now().After(r.until) {
		r.drivers.Done()
		return
	}
	slot := r.config.Slots[rand.IntN(len(r.config.Slots))].ID
	hold := reservation.Hold{Driver: driver, Key: strconv.FormatUint(rand.Uint64(), 16), Slot: slot, Minutes: 60}
	r.lots.Submit(r.lot, hold, func(result reservation.Result, err error) {
		switch {
		case !r.count(&r.tally.Holds, err):
			r.drivers.Done()
		case err == nil:
			r.cancel(driver, result.Reservation.ID)
		default:
			r.hold(driver)
		}
	})
}

func (r *rush) cancel(driver, id string) {
	r.lots.Submit(r.lot, reservation.Cancel{Driver: driver, Reservation: id}, func(_ reservation.Result, err error) {
		if r.count(&r.tally.Cancels, err) {
			r.hold(driver)
		} else {
			r.drivers.Done()
		}
	})
}

// count reports whether the rush may go on.
func (r *rush) count(successes *int, err error) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil {
		*successes++
		return r.failure == nil
	}
	switch reservation.AsError(err).Code {
	case reservation.SlotTaken:
		r.tally.Refusals++
	case reservation.Busy:
		r.tally.Shed++
	default:
		r.failure = errors.Join(errors.New("the rush was cut short"), err)
	}
	return r.failure == nil
}
