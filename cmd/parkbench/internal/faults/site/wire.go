package site

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/Shopify/toxiproxy/v2/toxics"
	"github.com/rs/zerolog"
)

// Filter sees each piece of a stream, and returns what passes in its place. It
// may block, which holds up that one connection.
type Filter func(piece []byte) []byte

// Drop is the Filter of a network that loses everything.
func Drop([]byte) []byte { return nil }

// Tap is a toxic that applies a Filter to one direction of all of a Wire's connections.
type Tap struct {
	always Filter
	filter atomic.Pointer[Filter]
}

func init() { toxics.Register("tap", new(Tap)) }

// Set replaces the Filter; nil passes everything.
func (t *Tap) Set(filter Filter) { t.filter.Store(&filter) }

// Pipe implements [toxics.Toxic].
func (t *Tap) Pipe(stub *toxics.ToxicStub) {
	for {
		select {
		case <-stub.Interrupt:
			return
		case chunk := <-stub.Input:
			if chunk == nil {
				stub.Close()
				return
			}
			for _, filter := range []Filter{t.always, *t.filter.Load()} {
				if filter != nil {
					chunk.Data = filter(chunk.Data)
				}
			}
			if len(chunk.Data) > 0 {
				stub.Output <- chunk
			}
		}
	}
}

// Wire is a proxy between one node and one server, or in front of one node.
type Wire struct {
	Requests, Answers *Tap
	proxy             *toxiproxy.Proxy
}

func newWire(port, upstream int, answers Filter) (*Wire, error) {
	api := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop())
	w := &Wire{proxy: toxiproxy.NewProxy(api, fmt.Sprint(port), loopback(port), loopback(upstream))}
	for stream, tap := range map[string]**Tap{"upstream": &w.Requests, "downstream": &w.Answers} {
		toxic, err := w.proxy.Toxics.AddToxicJson(strings.NewReader(`{"type":"tap","stream":"` + stream + `"}`))
		if err != nil {
			return nil, err
		}
		*tap = toxic.Toxic.(*Tap)
	}
	w.Answers.always = answers
	return w, w.Mend()
}

// Cut resets the connections and refuses new ones.
func (w *Wire) Cut() { w.proxy.Stop() }

// Mute keeps the connections open and loses all that is sent on them.
func (w *Wire) Mute() {
	w.Requests.Set(Drop)
	w.Answers.Set(Drop)
}

// Mend resets the connections, which may have lost bytes, and takes new ones.
func (w *Wire) Mend() error {
	w.proxy.Stop()
	w.Requests.Set(nil)
	w.Answers.Set(nil)
	return w.proxy.Start()
}

// readvertise rewrites the broker's address in Kafka's answers, or a client
// would use the proxy only to learn the way round it.
func readvertise(broker, proxy int) Filter {
	address := func(port int) []byte { return binary.BigEndian.AppendUint32([]byte("127.0.0.1"), uint32(port)) }
	from, to := address(broker), address(proxy)
	return func(piece []byte) []byte { return bytes.ReplaceAll(piece, from, to) }
}
