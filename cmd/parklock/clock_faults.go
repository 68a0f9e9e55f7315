//go:build faults

package main

import (
	"os"
	"time"
)

// The fault tests run a node whose clock is wrong. No release has this file.
func init() {
	if offset, err := time.ParseDuration(os.Getenv("PARKLOCK_CLOCK_OFFSET")); err == nil {
		now = func() time.Time { return time.Now().Add(offset) }
	}
}
