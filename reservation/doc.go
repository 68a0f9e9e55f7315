// Package reservation decides who parks where and when.
//
// Each lot is a pure state machine (lot.go, and one file for each kind of
// [Command]) run by one goroutine (actor.go). The goroutine drains its mailbox,
// decides the commands in memory, commits their effects to the [Store] in one
// fenced transaction, and only then publishes an [Update] and replies.
// [Lots] holds the actors of one process.
package reservation
