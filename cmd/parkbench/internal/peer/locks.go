package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"parklock/reservation"
)

const (
	segments = 64
	lockTime = time.Minute
)

var unlock = redis.NewScript(`if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0`)

// lock is a Redis lock. Its waiters queue in this process, so nobody polls or backs off.
type lock struct {
	queue sync.Mutex
	key   string
}

// locks are a slot's, its segment's and the lot's write lock, in the order in which they are taken.
type locks struct {
	redis  *redis.Client
	bySlot map[string][]*lock
}

func newLocks(client *redis.Client, lot string, slots []reservation.Slot) *locks {
	prefix := "lock:{" + lot + "}:"
	write, bySegment := &lock{key: prefix + "write"}, make([]lock, segments)
	for i := range bySegment {
		bySegment[i].key = prefix + "segment:" + strconv.Itoa(i)
	}
	l := &locks{redis: client, bySlot: map[string][]*lock{}}
	for i, slot := range slots {
		l.bySlot[slot.ID] = []*lock{{key: prefix + "slot:" + slot.ID}, &bySegment[i%segments], write}
	}
	return l
}

// around does the work under the slot's locks. A nil *locks takes none.
func (l *locks) around(ctx context.Context, slot string, work func() error) error {
	if l == nil {
		return work()
	}
	return l.holding(ctx, l.bySlot[slot], rand.Text(), work)
}

func (l *locks) holding(ctx context.Context, chain []*lock, owner string, work func() error) error {
	if len(chain) == 0 {
		return work()
	}
	first := chain[0]
	first.queue.Lock()
	defer first.queue.Unlock()
	if taken, err := l.redis.SetNX(ctx, first.key, owner, lockTime).Result(); !taken {
		return errors.Join(err, fmt.Errorf("%s was not free", first.key))
	}
	err := l.holding(ctx, chain[1:], owner, work)
	if unlockErr := unlock.Run(ctx, l.redis, []string{first.key}, owner).Err(); unlockErr != nil {
		return unlockErr
	}
	return err
}
