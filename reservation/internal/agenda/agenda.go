// Package agenda keeps things in the order in which they need attention.
package agenda

import "container/heap"

// Alarm is one thing's place in an Agenda. Its owner keeps it, so that setting
// and clearing it need no search and no allocation.
type Alarm[T any] struct {
	Value    T
	at       int64
	position int // index plus one; zero while clear
}

// Agenda is a set of alarms. The zero value is empty.
type Agenda[T any] struct{ alarms alarms[T] }

// Set adds the alarm, or moves it.
func (a *Agenda[T]) Set(alarm *Alarm[T], at int64) {
	alarm.at = at
	if alarm.position == 0 {
		heap.Push(&a.alarms, alarm)
		return
	}
	heap.Fix(&a.alarms, alarm.position-1)
}

// Clear removes the alarm, if it is set.
func (a *Agenda[T]) Clear(alarm *Alarm[T]) {
	if alarm.position != 0 {
		heap.Remove(&a.alarms, alarm.position-1)
	}
}

// First returns the earliest alarm's value and time, if there is one.
func (a *Agenda[T]) First() (value T, at int64, ok bool) {
	if len(a.alarms) == 0 {
		return value, 0, false
	}
	return a.alarms[0].Value, a.alarms[0].at, true
}

type alarms[T any] []*Alarm[T]

func (s alarms[T]) Len() int           { return len(s) }
func (s alarms[T]) Less(i, j int) bool { return s[i].at < s[j].at }

func (s alarms[T]) Swap(i, j int) {
	s[i], s[j] = s[j], s[i]
	s[i].position, s[j].position = i+1, j+1
}

func (s *alarms[T]) Push(x any) {
	alarm := x.(*Alarm[T])
	*s = append(*s, alarm)
	alarm.position = len(*s)
}

func (s *alarms[T]) Pop() any {
	last := len(*s) - 1
	alarm := (*s)[last]
	(*s)[last], *s = nil, (*s)[:last]
	alarm.position = 0
	return alarm
}
