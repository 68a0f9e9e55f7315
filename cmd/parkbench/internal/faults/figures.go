package faults

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"text/tabwriter"
	"time"
)

// figures collects a scenario's counts and times. It is safe for concurrent use.
type figures struct {
	mu     sync.Mutex
	counts map[string]int
	times  map[string][]time.Duration
}

func (f *figures) count(name string, n int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.counts == nil {
		f.counts = map[string]int{}
	}
	f.counts[name] += n
}

func (f *figures) since(name string, began time.Time) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.times == nil {
		f.times = map[string][]time.Duration{}
	}
	f.times[name] = append(f.times[name], time.Since(began))
}

func (f *figures) print(out io.Writer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, name := range slices.Sorted(maps.Keys(f.counts)) {
		_, _ = fmt.Fprintf(table, "  %s\t%d\n", name, f.counts[name])
	}
	for _, name := range slices.Sorted(maps.Keys(f.times)) {
		times := slices.Sorted(slices.Values(f.times[name]))
		_, _ = fmt.Fprintf(table, "  %s\t%d\tmedian %.2f s\tlongest %.2f s\n",
			name, len(times), times[len(times)/2].Seconds(), times[len(times)-1].Seconds())
	}
	_ = table.Flush()
}
