//go:build race

package payment_test

func init() { underRace = true }
