package rig

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/redis/go-redis/v9"
	"github.com/segmentio/kafka-go"
)

// redisDatabase keeps the keys apart from those of a server that uses the same Redis.
const redisDatabase = "/7"

// Stack is where the real servers are.
type Stack struct{ MySQL, Redis, Kafka string }

// StackFromEnv reads the variables that `make stack-up` writes, and accepts only loopback servers.
func StackFromEnv() (Stack, error) {
	s := Stack{os.Getenv("PARKLOCK_MYSQL"), os.Getenv("PARKLOCK_REDIS"), os.Getenv("PARKLOCK_KAFKA")}
	if s.MySQL == "" || s.Redis == "" || s.Kafka == "" {
		return s, errors.New("PARKLOCK_MYSQL, PARKLOCK_REDIS and PARKLOCK_KAFKA must be set: run make stack-up, and source .stack/env")
	}
	addresses, err := s.Addresses()
	for _, address := range addresses {
		err = errors.Join(err, CheckLoopback(address))
	}
	return s, err
}

// Addresses lists the host:port of MySQL, of Redis and of each Kafka broker.
func (s Stack) Addresses() ([]string, error) {
	database, databaseErr := mysql.ParseDSN(s.MySQL)
	cache, cacheErr := redis.ParseURL(s.Redis)
	if databaseErr != nil || cacheErr != nil {
		// Their errors may quote a password.
		return nil, errors.New("PARKLOCK_MYSQL must be a DSN, and PARKLOCK_REDIS a redis:// URL")
	}
	return append([]string{database.Addr, cache.Addr}, strings.Split(s.Kafka, ",")...), nil
}

// Storage is all that one deployment stores. Close removes it.
type Storage struct {
	Stack // zero when embedded
	// Name is the Kafka topic's. Close finds the Redis keys of the lots whose ids start with it.
	Name string
	Dir  string
}

// NewStorage makes a folder and, unless the stack is zero, a database on it.
func NewStorage(ctx context.Context, stack Stack) (*Storage, error) {
	dir, err := os.MkdirTemp("", "parkbench-")
	if err != nil {
		return nil, err
	}
	s := &Storage{Name: "b" + strings.ToLower(rand.Text()[:7]), Dir: dir}
	if stack == (Stack{}) {
		return s, nil
	}
	if err := s.create(ctx, stack); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return s, nil
}

func (s *Storage) database() string { return "parkbench_" + s.Name }

func (s *Storage) create(ctx context.Context, stack Stack) error {
	database, databaseErr := mysql.ParseDSN(stack.MySQL)
	cache, cacheErr := url.Parse(stack.Redis)
	if err := errors.Join(databaseErr, cacheErr); err != nil {
		return err
	}
	database.DBName, cache.Path = s.database(), redisDatabase
	s.Stack = Stack{database.FormatDSN(), cache.String(), stack.Kafka}
	return execute(ctx, stack.MySQL, "CREATE DATABASE "+s.database())
}

func execute(ctx context.Context, dsn, statement string) error {
	db, err := sql.Open("mysql", dsn)
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, statement)
	return err
}

// Close removes the folder, the database, the Redis keys and the topics.
func (s *Storage) Close() error {
	err := os.RemoveAll(s.Dir)
	if s.Stack == (Stack{}) {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return errors.Join(err,
		execute(ctx, s.MySQL, "DROP DATABASE "+s.database()),
		s.EachKey(ctx, func(client *redis.Client, key string) error { return client.Unlink(ctx, key).Err() }),
		s.deleteTopics(ctx))
}

// EachKey visits the Redis keys of this storage's lots.
func (s *Storage) EachKey(ctx context.Context, visit func(client *redis.Client, key string) error) error {
	options, err := redis.ParseURL(s.Redis)
	if err != nil {
		return err
	}
	client := redis.NewClient(options)
	defer client.Close()
	keys := client.Scan(ctx, 0, "*{"+s.Name+"*", 1000).Iterator()
	for key := range keys.Vals(ctx) {
		if err := visit(client, key); err != nil {
			return err
		}
	}
	return keys.Err()
}

func (s *Storage) deleteTopics(ctx context.Context) error {
	transport := &kafka.Transport{Dial: new(net.Dialer).DialContext}
	defer transport.CloseIdleConnections()
	client := &kafka.Client{Addr: kafka.TCP(strings.Split(s.Kafka, ",")...), Transport: transport}
	metadata, err := client.Metadata(ctx, &kafka.MetadataRequest{})
	if err != nil {
		return fmt.Errorf("list topics: %w", err)
	}
	request := &kafka.DeleteTopicsRequest{}
	for _, topic := range metadata.Topics {
		if strings.HasPrefix(topic.Name, s.Name) {
			request.Topics = append(request.Topics, topic.Name)
		}
	}
	if request.Topics == nil {
		return nil
	}
	response, err := client.DeleteTopics(ctx, request)
	if err != nil {
		return fmt.Errorf("delete topics: %w", err)
	}
	for _, failure := range response.Errors {
		err = errors.Join(err, failure)
	}
	return err
}
