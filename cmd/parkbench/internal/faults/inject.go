package faults

import (
	"context"
	"slices"

	"parklock/cmd/parkbench/internal/faults/site"
)

// fault breaks something, and returns once it has been mended.
type fault struct {
	name, summary string
	inject        func(*round, context.Context) error
}

var allFaults = []fault{
	{"kill", "kill -9 of an owner, until it is replaced", (*round).kill},
	{"kill-and-restart", "kill -9 of an owner, which starts again at once", (*round).killAndRestart},
	{"terminate", "SIGTERM to an owner", (*round).terminate},
	{"freeze", "SIGSTOP of an owner, until it is replaced", (*round).freeze},
	{"freeze-in-transaction", "the same, while it has the lot's row locked", (*round).freezeInTransaction},
	{"duel", "a thawed owner is asked for a slot that its successor has sold", (*round).duel},
	{"lost-commit", "MySQL commits, and its answer is lost", (*round).loseCommitAnswer},
	{"clock", "an owner restarts with its clock 2 s off", (*round).skewClock},
	{"cut-node", "no other node can reach an owner", (*round).cutNode},
	{"cut-mysql", "an owner, or every node, loses MySQL", cutOff(site.MySQL)},
	{"cut-redis", "an owner, or every node, loses Redis", cutOff(site.Redis)},
	{"cut-kafka", "an owner, or every node, loses Kafka", cutOff(site.Kafka)},
	{"restart-mysql", "kill -9 of MySQL", restart(site.MySQL)},
	{"restart-redis", "kill -9 of Redis, which keeps nothing", restart(site.Redis)},
	{"restart-kafka", "kill -9 of Kafka", restart(site.Kafka)},
	{"flush-redis", "FLUSHALL", (*round).flushRedis},
	{"repeat-records", "Kafka's latest records are written again", (*round).repeatRecords},
	{"repeat-webhooks", "the latest payments are reported again, also as declined", (*round).repeatWebhooks},
}

func faultsNamed(names ...string) []fault {
	return slices.DeleteFunc(slices.Clone(allFaults), func(f fault) bool { return !slices.Contains(names, f.name) })
}

// victim picks a busy lot and its owner.
func (r *round) victim(ctx context.Context) (lot string, owner *site.Node, err error) {
	lot = r.lots[r.random.IntN(len(r.lots))]
	owner, err = r.Owner(ctx, lot)
	return lot, owner, err
}
