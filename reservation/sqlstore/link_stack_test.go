//go:build stack

package sqlstore_test

import (
	"bytes"
	"net"
	"sync"
	"testing"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/require"
)

// link is a loopback relay to MySQL that a test can break.
type link struct {
	dsn      string
	listener net.Listener
	stalled  chan struct{} // gets a value when the marker has stalled the link

	mu      sync.Mutex
	conns   []net.Conn
	silent  bool   // swallow everything, and close nothing
	marker  []byte // go silent when a client sends this
	deliver bool   // but pass those bytes on first
}

func newLink(t *testing.T, dsn string) *link {
	config, err := mysql.ParseDSN(dsn)
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	upstream := config.Addr
	config.Addr = listener.Addr().String()
	l := &link{listener: listener, dsn: config.FormatDSN(), stalled: make(chan struct{}, 1)}
	var accepting, relays sync.WaitGroup
	accepting.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", upstream)
			if err != nil {
				client.Close()
				continue
			}
			l.mu.Lock()
			l.conns = append(l.conns, client, server)
			l.mu.Unlock()
			relays.Go(func() { l.relay(client, server) })
			relays.Go(func() { l.relay(server, client) })
		}
	})
	t.Cleanup(func() {
		listener.Close()
		accepting.Wait()
		l.reset()
		relays.Wait()
	})
	return l
}

func (l *link) relay(from, to net.Conn) {
	buffer := make([]byte, 1<<16)
	for {
		n, err := from.Read(buffer)
		if l.passes(buffer[:n]) {
			if _, failure := to.Write(buffer[:n]); err != nil || failure != nil {
				to.Close()
			}
		}
		if err != nil {
			return
		}
	}
}

func (l *link) passes(data []byte) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.marker != nil && bytes.Contains(data, l.marker) {
		l.marker, l.silent = nil, true
		l.stalled <- struct{}{}
		return l.deliver
	}
	return !l.silent
}

func (l *link) stall() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.silent = true
}

func (l *link) stallAt(marker string, deliver bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.marker, l.deliver = []byte(marker), deliver
}

// sever ends every connection, and takes no more.
func (l *link) sever() {
	l.listener.Close()
	l.reset()
}

// reset ends every connection, as the death of either side would, and works again.
func (l *link) reset() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.conns {
		conn.Close()
	}
	l.conns, l.silent = nil, false
}
