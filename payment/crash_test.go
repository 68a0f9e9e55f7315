package payment_test

import (
	"crypto/rand"
	mathrand "math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parklock/payment/internal/fake"
	"parklock/reservation"
)

// A visitor is a driver, with her provider, on a node that may crash under them.
type visitor struct {
	*world
	booking *reservation.Reservation
	// A persistent visitor repeats a request that met a crash. Any other walks away.
	persistent bool
	attempts   int
}

func (v *visitor) try(request func() error) bool {
	for {
		err := request()
		if v.survived() {
			require.NoError(v.t, err)
			return true
		}
		if !v.persistent {
			return false
		}
	}
}

// atCheckout opens an attempt, and goes on if the visitor gets to see its checkout.
func (v *visitor) atCheckout(then func(id string)) {
	pay := reservation.Pay{Driver: v.booking.Driver, Key: rand.Text(), Reservation: v.booking.ID}
	var id string
	if v.try(func() error {
		result, err := reservation.Do(v.t.Context(), v.router(), lotID, pay)
		if err == nil {
			id = result.Payment.ID
			_, err = v.checkout(*result.Payment)
		}
		return err
	}) {
		v.attempts++
		then(id)
	}
}

func (v *visitor) notify(notices ...fake.Notice) {
	for _, notice := range notices {
		v.try(func() error {
			if v.send(notice) != http.StatusOK {
				return errDown
			}
			return nil
		})
	}
}

func (v *visitor) pays(id string) {
	v.far.Pay(id)
	v.notify(v.far.Notice(id))
}

// A visit is what a visitor does while her hold is fresh. It may return what she
// does once it has run out.
type visit struct {
	name  string
	start func(v *visitor) (late func())
}

func inTime(do func(v *visitor, id string)) func(*visitor) func() {
	return func(v *visitor) func() {
		v.atCheckout(func(id string) { do(v, id) })
		return nil
	}
}

func tooLate(do func(v *visitor, id string)) func(*visitor) func() {
	return func(v *visitor) (late func()) {
		v.atCheckout(func(id string) { late = func() { do(v, id) } })
		return late
	}
}

var visits = []visit{
	{"pays", inTime((*visitor).pays)},
	{"walks away", inTime(func(*visitor, string) {})},
	{"lost webhook", inTime(func(v *visitor, id string) { v.far.Pay(id) })},
	{"forged webhook", inTime(func(v *visitor, id string) {
		require.Equal(v.t, http.StatusBadRequest, v.send(v.far.Claim(id, price, true)))
	})},
	{"declined, then pays", inTime(func(v *visitor, id string) {
		v.far.Decline(id)
		v.notify(v.far.Notice(id))
		v.atCheckout(v.pays)
	})},
	{"repeated and reordered webhooks", inTime(func(v *visitor, id string) {
		v.far.Decline(id)
		declined := v.far.Notice(id)
		v.far.Pay(id)
		v.notify(v.far.Notice(id), declined, v.far.Notice(id))
	})},
	{"pays twice", inTime(func(v *visitor, first string) {
		v.atCheckout(v.pays)
		v.pays(first)
	})},
	{"pays after cancelling", inTime(func(v *visitor, id string) {
		v.do(reservation.Cancel{Driver: v.booking.Driver, Reservation: v.booking.ID})
		v.pays(id)
	})},
	{"gets a part back", inTime(func(v *visitor, id string) {
		if v.pays(id); v.stored(v.booking).Paid > 0 {
			v.giveBack(v.booking, 100)
			v.giveBack(v.booking, 100)
		}
	})},
	{"pays late", tooLate((*visitor).pays)},
	{"pays late, lost webhook", tooLate(func(v *visitor, id string) { v.far.Pay(id) })},
}

func (w *world) widen(slots int) {
	w.do(reservation.Configure{Operator: "olga", Config: lotConfig(slots)})
}

var underRace bool

// thinning is 1 for a full run, and N for one that does an Nth of the work. The
// race detector, and MySQL's fsyncs, each make a full run take many minutes.
func (w *world) thinning() int {
	if underRace || strings.HasSuffix(w.t.Name(), "/mysql") {
		return 9 // odd, so that crashes fall both before and after steps
	}
	return 1
}

// Each visit is made with a crash at its first boundary between steps, then at
// its second, and so on until one runs through.
func TestACrashBetweenAnyTwoStepsLosesNothing(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		w.widen(50)
		for _, visit := range visits {
			for _, persistent := range []bool{true, false} {
				for fuse, crashed := 1, true; crashed; fuse += w.thinning() {
					before := w.crashes
					v := &visitor{world: w, booking: w.hold(""), persistent: persistent}
					w.fuse = fuse
					late := visit.start(v)
					w.pass(holdTime)
					if late != nil {
						late()
					}
					w.pass(time.Minute)
					w.fuse, crashed = 0, w.crashes > before
					require.True(t, crashed || fuse > 10, "%s has too few steps", visit.name)
					// Nothing is left over to use up the next fuse.
					w.pass(25 * time.Hour)
					w.pass(time.Minute)
				}
			}
		}
		w.balance()
		t.Logf("%d crashes: %v", w.crashes, endings(t, w.store))
	})
}

func TestAThousandPaymentsEachEndAsOneReservationOrOneRefund(t *testing.T) {
	each(t, allProviders, func(t *testing.T, w *world) {
		const crowd = 40
		random := mathrand.New(mathrand.NewPCG(6, 1000))
		lightFuse := func() {
			if w.fuse <= 0 {
				w.fuse = 1 + random.IntN(120)
			}
		}
		w.widen(crowd)
		for attempts := 0; attempts < 1000/w.thinning(); {
			var late []func()
			for range crowd {
				lightFuse()
				v := &visitor{world: w, booking: w.hold(""), persistent: random.IntN(2) == 0}
				if then := visits[random.IntN(len(visits))].start(v); then != nil {
					late = append(late, then)
				}
				attempts += v.attempts
			}
			// The late ones pay on either side of the deadline, of the close,
			// and of others taking every slot that fell free.
			w.tick(holdTime - time.Millisecond)
			for i, between := range []func(){func() { w.tick(time.Millisecond) }, w.work, w.fill, w.work} {
				for _, then := range late[i*len(late)/4 : (i+1)*len(late)/4] {
					lightFuse()
					then()
				}
				between()
			}
			for _, d := range []time.Duration{time.Minute, 25 * time.Hour} {
				lightFuse()
				w.pass(d)
			}
		}
		w.fuse = 0
		w.balance()

		counts := endings(t, w.store)
		t.Logf("%d crashes: %v", w.crashes, counts)
		require.Greater(t, w.crashes, 100/w.thinning())
		for _, name := range []string{"applied", "returned", "failed", "reseat", "webhook", "query"} {
			require.Greater(t, counts[name], 20/w.thinning(), name)
		}
	})
}

func (w *world) fill() {
	for {
		_, err := reservation.Do(w.t.Context(), w.lots, lotID, reservation.Hold{Driver: rand.Text(), Key: "hold", Minutes: 60})
		if err != nil {
			require.Equal(w.t, reservation.LotFull, codeOf(err))
			return
		}
	}
}
