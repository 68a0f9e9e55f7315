package cluster

import (
	"bytes"
	"context"
	"encoding/gob"
	"strings"

	"github.com/redis/go-redis/v9"

	"parklock/reservation"
)

// news tells the other nodes about a lot's commits after Prev and up to Seq.
type news struct {
	Lot              string
	Epoch, Prev, Seq int64
	At               reservation.Time
	// Full says that the hash was replaced, and is to be read in place of Changes.
	Full           bool
	Changes        []reservation.Change
	Notices        []reservation.Reservation
	NoticesLeftOut bool
}

// A message is its sender's name, so that the sender need not decode it, and
// then news or, to announce the node, nothing. Gob keeps the fields of a
// reservation that its JSON hides from the driver.
const endOfName = "\n"

func (m news) encode(sender string) []byte {
	message := bytes.NewBufferString(sender + endOfName)
	_ = gob.NewEncoder(message).Encode(m) // plain data into memory cannot fail
	return message.Bytes()
}

// announce makes this node known, and finds out whether Redis is up.
func (n *Node) announce(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, redisTimeout)
	defer cancel()
	n.report(&n.redisUp, "redis", n.redis.Publish(ctx, n.keys.channel(), n.name+endOfName).Err())
}

// keepAnnouncing is apart from the control loop so that slow SQL does not hold it up.
func (n *Node) keepAnnouncing(ctx context.Context) {
	for pause(ctx, tick) {
		n.announce(ctx)
	}
}

func (n *Node) keepListening(ctx context.Context) {
	for {
		err := n.listen(ctx)
		n.subscribed.Store(false)
		if !pause(ctx, tick/2) {
			return
		}
		n.log.Debug("subscribing again", "error", err)
	}
}

// listen follows one subscription. This node's own announcements come back on
// it, so silence means that it is dead.
func (n *Node) listen(ctx context.Context) error {
	dialing, cancel := context.WithTimeout(ctx, redisTimeout)
	subscription := n.redis.Subscribe(dialing, n.keys.channel())
	cancel()
	defer subscription.Close()
	defer context.AfterFunc(ctx, func() { _ = subscription.Close() })()
	for {
		received, err := subscription.ReceiveTimeout(ctx, leaseTime)
		if err != nil {
			return err
		}
		switch received := received.(type) {
		case *redis.Subscription:
			n.subscribed.Store(true)
			n.doubtMirrors()
		case *redis.Message:
			n.hear(received.Payload)
		}
	}
}

// doubtMirrors makes up for what was published before the subscription began.
// While SQL answers, the beacon does that more cheaply.
func (n *Node) doubtMirrors() {
	if n.sqlUp.Load() {
		return
	}
	for _, l := range n.allLots() {
		l.mu.Lock()
		l.feed.doubted = l.owner != n.name
		l.mu.Unlock()
	}
}

func (n *Node) hear(message string) {
	sender, body, ok := strings.Cut(message, endOfName)
	if !ok || sender == n.name {
		return
	}
	n.lastCompany.mark()
	n.peer(sender).heard.mark()
	if body == "" {
		return
	}
	var m news
	if err := gob.NewDecoder(strings.NewReader(body)).Decode(&m); err != nil {
		n.log.Warn("unreadable news", "from", sender, "error", err)
		return
	}
	n.mirror(sender, m)
}
