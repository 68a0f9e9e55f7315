// Package link carries requests from one node to another, and their answers
// back, in batches on one WebSocket.
//
// Each side opens with a random nonce. The keys of the connection derive from
// both nonces, the shared secret and the name of the node that was called, and
// every later frame is sealed and numbered. A recording of one connection is
// therefore worthless on any other, and nothing is decoded before it is authentic.
package link

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coder/websocket"
)

const (
	nonceBytes = 32
	// batchBytes closes a frame to further items. One item may be far larger:
	// maxFrameBytes has room for the description of the largest lot.
	batchBytes    = 256 << 10
	maxFrameBytes = 128 << 20

	handshakeTimeout = 2 * time.Second
	answerTimeout    = 5 * time.Second
	// maxInFlight bounds the unanswered requests of one connection.
	maxInFlight = 16_384
)

// Identity names the node that is called, and holds the secret that both share.
type Identity struct {
	Name   string
	Secret []byte
}

// item is a request or its answer.
type item[T any] struct {
	ID   uint64
	Body T
}

// stream is an authenticated connection. One goroutine may write while another reads.
type stream struct {
	conn            *websocket.Conn
	sealer, opener  *direction
	encoder         *gob.Encoder
	decoder         *gob.Decoder
	unsent, pending bytes.Buffer
}

// direction numbers its frames, so that none can be repeated, dropped or reordered.
type direction struct {
	cipher.AEAD
	frames uint64
}

func newDirection(callee Identity, salt []byte, label string) (*direction, error) {
	key, err := hkdf.Key(sha256.New, callee.Secret, salt, "parklock link 1 "+label+" "+callee.Name, 32)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCM(block)
	return &direction{AEAD: aead}, err
}

func (d *direction) nextNonce() []byte {
	d.frames++
	return binary.BigEndian.AppendUint64(make([]byte, 4, 12), d.frames)
}

// handshake returns once the other side has proved that it knows the secret and the callee's name.
func handshake(ctx context.Context, conn *websocket.Conn, callee Identity, calling bool) (*stream, error) {
	conn.SetReadLimit(nonceBytes)
	mine := make([]byte, nonceBytes)
	rand.Read(mine)
	if err := conn.Write(ctx, websocket.MessageBinary, mine); err != nil {
		return nil, err
	}
	_, theirs, err := conn.Read(ctx)
	if err != nil {
		return nil, err
	}
	if len(theirs) != nonceBytes {
		return nil, errors.New("the other side is not a node")
	}

	salt, sending, receiving := slices.Concat(mine, theirs), "requests", "answers"
	if !calling {
		salt, sending, receiving = slices.Concat(theirs, mine), receiving, sending
	}
	s := &stream{conn: conn}
	s.encoder, s.decoder = gob.NewEncoder(&s.unsent), gob.NewDecoder(&s.pending)
	if s.sealer, err = newDirection(callee, salt, sending); err != nil {
		return nil, err
	}
	if s.opener, err = newDirection(callee, salt, receiving); err != nil {
		return nil, err
	}

	// An empty sealed frame is the proof. The caller gives it first, so that a
	// stranger gets nothing against which to test guesses at the secret.
	first, second := s.flush, s.fill
	if !calling {
		first, second = second, first
	}
	if err = first(ctx); err == nil {
		err = second(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("it has restarted, or has another secret or database: %w", err)
	}
	conn.SetReadLimit(maxFrameBytes)
	return s, nil
}

// write adds an item to the next frame, and sends the frame if it is full.
func (s *stream) write(ctx context.Context, item any) error {
	if err := s.encoder.Encode(item); err != nil || s.unsent.Len() < batchBytes {
		return err
	}
	return s.flush(ctx)
}

func (s *stream) flush(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	frame := s.sealer.Seal(nil, s.sealer.nextNonce(), s.unsent.Bytes(), nil)
	s.unsent.Reset()
	return s.conn.Write(ctx, websocket.MessageBinary, frame)
}

// read decodes the next item. No item spans two frames.
func (s *stream) read(ctx context.Context, item any) error {
	for s.pending.Len() == 0 {
		if err := s.fill(ctx); err != nil {
			return err
		}
	}
	return s.decoder.Decode(item)
}

func (s *stream) fill(ctx context.Context) error {
	_, frame, err := s.conn.Read(ctx)
	if err != nil {
		return err
	}
	plain, err := s.opener.Open(frame[:0], s.opener.nextNonce(), frame, nil)
	s.pending = *bytes.NewBuffer(plain)
	return err
}
