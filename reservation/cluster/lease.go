package cluster

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// Both scripts are safe to repeat.
const (
	// takeLease takes or renews for ARGV[1] a lease that is free, its own, or ARGV[2]'s.
	takeLease = `local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] and holder ~= ARGV[2] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[3])
return 1`
	dropLease = `if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end
return 0`
)

// lease asks for one lot's lease.
type lease struct {
	lot string
	// yielding may hold the lease without standing in the way.
	yielding string
	reply    *redis.Cmd
}

// outcome tells a refusal from an outage, in which nobody is known to hold the lease.
func (l *lease) outcome() (granted, answered bool) {
	if l.reply == nil {
		return false, false
	}
	granted, err := l.reply.Bool()
	return granted, err == nil
}

// takeLeases asks for all in one round trip.
func (n *Node) takeLeases(ctx context.Context, leases ...*lease) {
	if !n.redisUp.Load() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, redisTimeout)
	defer cancel()
	pipe := n.redis.Pipeline()
	for _, l := range leases {
		l.reply = pipe.Eval(ctx, takeLease, []string{n.keys.lease(l.lot)}, n.name, l.yielding, leaseTime.Milliseconds())
	}
	if _, err := pipe.Exec(ctx); err != nil {
		n.log.Debug("leases not renewed", "error", err)
	}
}

// dropLeases spares the next owner the wait for them to lapse.
func (n *Node) dropLeases(ctx context.Context, lots []string) {
	pipe := n.redis.Pipeline()
	for _, lot := range lots {
		pipe.Eval(ctx, dropLease, []string{n.keys.lease(lot)}, n.name)
	}
	if _, err := pipe.Exec(ctx); err != nil {
		n.log.Debug("leases are left to lapse", "error", err)
	}
}
