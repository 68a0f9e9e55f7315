package timeout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/segmentio/kafka-go"
)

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
	b.refresh()
	counts, err := b.partitionCounts(ctx)
	missing, ok := errors.AsType[missingTopics](err)
	if !ok {
		return counts, err
	}
	if err := b.createTopics(ctx, missing, partitions, replication); err != nil {
		return nil, err
	}
	// A new topic takes a moment to reach every broker, and its leaders another.
	for deadline := time.Now().Add(requestTimeout); ; {
		b.refresh()
		if counts, err = b.partitionCounts(ctx); err == nil && b.leadersAnswer(ctx, counts) {
			return counts, nil
		}
		if time.Now().After(deadline) || !sleep(ctx, 50*time.Millisecond) {
			return counts, err
		}
	}
}

func (b *broker) leadersAnswer(ctx context.Context, counts map[string]int) bool {
	for topic, count := range counts {
		for id := range count {
			response, err := b.client.ListOffsets(ctx, &kafka.ListOffsetsRequest{
				Topics: map[string][]kafka.OffsetRequest{topic: {kafka.LastOffsetOf(id)}},
			})
			if err != nil || response.Topics[topic][0].Error != nil {
				return false
			}
		}
	}
	return true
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
