package timeout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/segmentio/kafka-go"
)

const (
	clientID       = "parklock"
	dialTimeout    = 3 * time.Second
	requestTimeout = 10 * time.Second
)

// broker is the way to the Kafka cluster.
type broker struct {
	topics    []string
	transport *kafka.Transport
	client    *kafka.Client // for topics and records
	dialer    *kafka.Dialer // for the group

	alive context.Context // ends when all connections are to be cut
	cut   context.CancelFunc
}

func newBroker(options Options, topics []string) (*broker, error) {
	encryption, err := tlsConfig(options)
	if err != nil {
		return nil, err
	}
	login, err := saslMechanism(options)
	if err != nil {
		return nil, err
	}
	b := &broker{topics: topics}
	b.alive, b.cut = context.WithCancel(context.Background())
	b.transport = &kafka.Transport{
		ClientID: clientID, Dial: b.dial, DialTimeout: dialTimeout, TLS: encryption, SASL: login,
		Context: b.alive, MetadataTopics: topics, MetadataTTL: requestTimeout,
	}
	b.dialer = &kafka.Dialer{ClientID: clientID, DialFunc: b.dial, Timeout: dialTimeout, TLS: encryption, SASLMechanism: login}
	b.client = &kafka.Client{Addr: kafka.TCP(options.Brokers...), Transport: b.transport, Timeout: requestTimeout}
	return b, nil
}

// dial opens a connection that ends when the broker is closed.
func (b *broker) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if b.alive.Err() != nil {
		return nil, net.ErrClosed
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(b.alive, cancel)()
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return &tiedConn{Conn: conn, untie: context.AfterFunc(b.alive, func() { _ = conn.Close() })}, nil
}

type tiedConn struct {
	net.Conn
	untie func() bool
}

func (c *tiedConn) Close() error {
	c.untie()
	return c.Conn.Close()
}

func (b *broker) close() {
	b.cut()
	b.transport.CloseIdleConnections()
}

// refresh makes the next request look the cluster up again. The transport would
// go on with a former leader, or repeat an old error, until its cache ran out.
func (b *broker) refresh() { b.transport.CloseIdleConnections() }

// missingTopics lists topics that the cluster does not know.
type missingTopics []string

func (m missingTopics) Error() string { return fmt.Sprintf("topics do not exist: %v", []string(m)) }

// partitionCounts answers from the transport's cache. Every count is positive.
func (b *broker) partitionCounts(ctx context.Context) (map[string]int, error) {
	metadata, err := b.client.Metadata(ctx, &kafka.MetadataRequest{Topics: b.topics})
	if err != nil {
		return nil, err
	}
	counts := make(map[string]int, len(b.topics))
	var missing missingTopics
	for _, topic := range metadata.Topics {
		switch {
		case topic.Error != nil && !errors.Is(topic.Error, kafka.UnknownTopicOrPartition):
			return nil, fmt.Errorf("topic %s: %w", topic.Name, topic.Error)
		case len(topic.Partitions) == 0:
			missing = append(missing, topic.Name)
		}
		counts[topic.Name] = len(topic.Partitions)
	}
	if missing != nil {
		return nil, missing
	}
	return counts, nil
}

// ensureTopics returns the partition counts once all topics exist. It asks to
// create only those that do not, since the account may lack that right.
func (b *broker) ensureTopics(ctx context.Context, partitions, replication int) (map[string]int, error) {
	for tries := 0; ; tries++ {
		b.refresh()
		counts, err := b.partitionCounts(ctx)
		missing, ok := errors.AsType[missingTopics](err)
		switch {
		case !ok || tries == 6:
			return counts, err
		case tries == 0:
			if err := b.createTopics(ctx, missing, partitions, replication); err != nil {
				return nil, err
			}
		case !sleep(ctx, backoff(tries)): // A new topic takes a moment to reach every broker.
			return nil, ctx.Err()
		}
	}
}

func (b *broker) createTopics(ctx context.Context, topics []string, partitions, replication int) error {
	const brokerDefault = -1
	request := &kafka.CreateTopicsRequest{}
	for _, topic := range topics {
		request.Topics = append(request.Topics, kafka.TopicConfig{
			Topic: topic, NumPartitions: partitions, ReplicationFactor: cmp.Or(replication, brokerDefault),
			// No record stays in a lane for long, and the lots sweep up after an outage.
			ConfigEntries: []kafka.ConfigEntry{
				{ConfigName: "cleanup.policy", ConfigValue: "delete"},
				{ConfigName: "retention.ms", ConfigValue: fmt.Sprint((6 * time.Hour).Milliseconds())},
			},
		})
	}
	response, err := b.client.CreateTopics(ctx, request)
	if err != nil {
		return err
	}
	for _, topic := range topics {
		if err := response.Errors[topic]; err != nil && !errors.Is(err, kafka.TopicAlreadyExists) {
			return fmt.Errorf("create topic %s: %w", topic, err)
		}
	}
	return nil
}

func (b *broker) produce(ctx context.Context, to partition, records []kafka.Record) error {
	response, err := b.client.Produce(ctx, &kafka.ProduceRequest{
		Topic: to.topic, Partition: to.id, RequiredAcks: kafka.RequireAll, Records: kafka.NewRecordReader(records...),
	})
	if err != nil {
		return err
	}
	return response.Error
}

// fetch waits a few seconds for records. Unlike a kafka.Reader, it ends with ctx.
func (b *broker) fetch(ctx context.Context, from partition, offset int64) (kafka.RecordReader, error) {
	response, err := b.client.Fetch(ctx, &kafka.FetchRequest{
		Topic: from.topic, Partition: from.id, Offset: offset, MinBytes: 1, MaxBytes: batchBytes, MaxWait: requestTimeout / 2,
	})
	if err != nil {
		return nil, err
	}
	return response.Records, response.Error
}
