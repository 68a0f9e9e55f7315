package site

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"parklock/server/client"
)

// A node's ports are its listener, its door, and a wire to each server.
const portsPerNode = 5

// Node is one Parklock process, across restarts. One goroutine at a time may control it.
type Node struct {
	Name string
	// URL is for clients. Other nodes come through Door.
	URL   string
	Door  *Wire
	Wires map[Server]*Wire
	// ClockOffset applies from the next Start.
	ClockOffset time.Duration

	site    *Site
	port    int
	process *os.Process
	exited  chan struct{}
	exit    error // set before exited is closed
}

func (s *Site) addNode(index int) (err error) {
	port := s.FirstPort + stackPorts + index*portsPerNode
	n := &Node{Name: fmt.Sprint("node-", index+1), URL: "http://" + loopback(port), Wires: map[Server]*Wire{}, site: s, port: port}
	s.Nodes = append(s.Nodes, n)
	if n.Door, err = newWire(port+1, port, nil); err != nil {
		return err
	}
	for i, server := range []Server{MySQL, Redis, Kafka} {
		var answers Filter
		if server == Kafka {
			answers = readvertise(s.port(Kafka), port+2+i)
		}
		if n.Wires[server], err = newWire(port+2+i, s.port(server), answers); err != nil {
			return err
		}
	}
	return nil
}

func (n *Node) advertise() string { return loopback(n.port + 1) }

// Start runs the process and waits until it is ready.
func (n *Node) Start(ctx context.Context) error {
	s := n.site
	// Or the program that has the port would be taken for this node.
	free, err := net.Listen("tcp", loopback(n.port))
	if err != nil {
		return err
	}
	_ = free.Close()
	log, err := os.OpenFile(filepath.Join(s.Dir, s.name+"-"+n.Name+".log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()

	cmd := s.command(context.WithoutCancel(ctx), loopback(n.port+2), "serve", "--payments", "sandbox", "--drain", "2s",
		"--listen", loopback(n.port), "--advertise", n.advertise(),
		"--redis", "redis://"+loopback(n.port+3), "--kafka", loopback(n.port+4), "--kafka-topic", s.Topic)
	cmd.Env = append(cmd.Env, "PARKLOCK_CLOCK_OFFSET="+n.ClockOffset.String())
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return err
	}
	n.process, n.exited = cmd.Process, make(chan struct{})
	go func() {
		n.exit = cmd.Wait()
		close(n.exited)
	}()
	return Await(ctx, n.Name+" to be ready", func(ctx context.Context) error {
		if err := n.Crashed(); err != nil {
			return Final(err)
		}
		return client.API{URL: n.URL}.Do(ctx, http.MethodGet, "/readyz", nil, nil)
	})
}

// command runs the program on the site's database, with none of the caller's own settings.
func (s *Site) command(ctx context.Context, mysql string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.program, args...)
	cmd.Dir = s.Dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "PARKLOCK_") })
	cmd.Env = append(cmd.Env, "PARKLOCK_SECRET="+s.secret, "PARKLOCK_MYSQL="+s.dsn(mysql, s.name))
	return cmd
}

// Crashed gives an error if the process has ended although nothing ended it.
func (n *Node) Crashed() error {
	select {
	case <-n.exited:
		return errors.Join(fmt.Errorf("%s ended by itself; see its log", n.Name), n.exit)
	default:
		return nil
	}
}

// Kill is kill -9.
func (n *Node) Kill() {
	if n.process != nil {
		_ = n.process.Kill() // it may have ended already
		<-n.exited
	}
}

// Terminate sends SIGTERM, and waits for a clean exit.
func (n *Node) Terminate(ctx context.Context) error {
	if err := n.process.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	select {
	case <-n.exited:
		return n.exit
	case <-time.After(Patience):
		return fmt.Errorf("%s did not end within %s of SIGTERM", n.Name, Patience)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Freeze is SIGSTOP.
func (n *Node) Freeze() error { return n.process.Signal(syscall.SIGSTOP) }

// Thaw is SIGCONT.
func (n *Node) Thaw() error { return n.process.Signal(syscall.SIGCONT) }
