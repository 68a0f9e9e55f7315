package server

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

type fakeStream struct{ onLeave, onCut func() }

func (fakeStream) ping([]byte) {}
func (f fakeStream) leave()    { f.onLeave() }
func (f fakeStream) cut()      { f.onCut() }

func TestDrainIsSpreadOverItsPeriodAndShortForFew(t *testing.T) {
	for open, want := range map[int]time.Duration{10_000: 5 * time.Second, 10: 20 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			var all streams
			var left []time.Duration
			began := time.Now()
			for i := range open {
				all.add(seat{number: uint64(i)}, fakeStream{onLeave: func() { left = append(left, time.Since(began)) }})
			}
			require.NoError(t, all.drain(t.Context(), 5*time.Second))
			require.Len(t, left, open)
			require.InEpsilon(t, want/2, left[open/2], 0.01)
			require.Less(t, slices.Max(left), want)
		})
	}
}

func TestDrainCutsOffWhatOutlastsItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var all streams
		all.seated.Add(1)
		all.add(seat{}, fakeStream{onLeave: func() {}, onCut: all.seated.Done})
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		require.ErrorIs(t, all.drain(ctx, time.Second), context.DeadlineExceeded)
		all.seated.Wait()
	})
}
