package site

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net/http"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/jmoiron/sqlx"
	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"parklock/server/client"
	"parklock/server/token"
)

const nodeCount = 3

// Site is three nodes on a database and topics of their own.
type Site struct {
	Stack
	Nodes []*Node
	Topic string
	// SQL and Redis go round the wires, so that they show what is true.
	SQL   *sqlx.DB
	Redis *redis.Client

	name, program    string
	secret, password string
	http             *http.Client
}

// Open starts the nodes from the program, and waits until they are ready.
func (s Stack) Open(ctx context.Context, program, label string) (*Site, error) {
	name := strings.ReplaceAll(label, "-", "_") + "_" + strings.ToLower(rand.Text()[:4])
	site := &Site{
		Stack: s, Topic: name, Redis: redis.NewClient(&redis.Options{Addr: s.Address(Redis)}),
		name: name, program: program, secret: rand.Text() + rand.Text(),
		http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}},
	}
	if err := site.open(ctx); err != nil {
		site.Close()
		return nil, err
	}
	return site, nil
}

func (s *Site) open(ctx context.Context) (err error) {
	_ = mysql.SetLogger(log.New(io.Discard, "", 0)) // it would note each connection that a restart breaks
	if s.password, err = s.mysqlPassword(); err != nil {
		return err
	}
	server, err := sqlx.ConnectContext(ctx, "mysql", s.dsn(s.Address(MySQL), ""))
	if err != nil {
		return err
	}
	defer server.Close()
	if _, err := server.ExecContext(ctx, "CREATE DATABASE "+s.name); err != nil {
		return err
	}
	if s.SQL, err = sqlx.Open("mysql", s.dsn(s.Address(MySQL), s.name)); err != nil {
		return err
	}
	for i := range nodeCount {
		if err := s.addNode(i); err != nil {
			return err
		}
	}
	return s.StartAll(ctx)
}

func (s *Site) dsn(address, database string) string {
	return fmt.Sprintf("parklock:%s@tcp(%s)/%s", s.password, address, database)
}

// StartAll starts the nodes together.
func (s *Site) StartAll(ctx context.Context) error {
	var starts errgroup.Group
	for _, n := range s.Nodes {
		starts.Go(func() error { return n.Start(ctx) })
	}
	return starts.Wait()
}

// Close ends the nodes and their wires.
func (s *Site) Close() {
	for _, n := range s.Nodes {
		n.Kill()
		for _, wire := range []*Wire{n.Door, n.Wires[MySQL], n.Wires[Redis], n.Wires[Kafka]} {
			if wire != nil {
				wire.Cut()
			}
		}
	}
	if s.SQL != nil {
		_ = s.SQL.Close()
	}
	_ = s.Redis.Close()
}

// Token signs a token that the nodes accept.
func (s *Site) Token(role token.Role, subject string) string {
	signed, _ := token.Sign([]byte(s.secret), token.Claims{ // it fails only on a short secret or no subject
		Subject: subject, Role: role, Expires: time.Now().Add(24 * time.Hour),
	})
	return signed
}

// API calls one node with a token.
func (s *Site) API(n *Node, token string) client.API {
	return client.API{URL: n.URL, Token: token, HTTPClient: s.http}
}

// Operator calls one node as an operator.
func (s *Site) Operator(n *Node) client.API { return s.API(n, s.Token(token.Operator, "operator")) }

// Others returns all nodes but one.
func (s *Site) Others(but *Node) (others []*Node) {
	for _, n := range s.Nodes {
		if n != but {
			others = append(others, n)
		}
	}
	return others
}

// Owner returns the node that the lot's row names.
func (s *Site) Owner(ctx context.Context, lot string) (*Node, error) {
	var owner string
	if err := s.SQL.GetContext(ctx, &owner, "SELECT owner FROM lots WHERE id = ?", lot); err != nil {
		return nil, err
	}
	for _, n := range s.Nodes {
		if strings.Contains(owner, n.advertise()+"#") {
			return n, nil
		}
	}
	return nil, fmt.Errorf("lot %s belongs to %q, which is no node", lot, owner)
}

// Audit runs `parklock audit`, whose findings are in the error.
func (s *Site) Audit(ctx context.Context) error {
	return run(s.command(ctx, s.Address(MySQL), "audit"))
}
