package reservation

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"slices"
	"strconv"
)

// keyed is a command that takes effect once, however often it is sent.
// Digests and fingerprints are stored, so what goes into them must never change.
type keyed interface {
	Command
	identity() identity
	// fields are what a repeat must agree in.
	fields() []string
}

func asKeyed(command Command) (keyed, bool) {
	if move, ok := command.(Move); ok && move.Key == "" {
		return nil, false
	}
	c, ok := command.(keyed)
	return c, ok
}

// identity is a key, and whose it is.
type identity struct {
	role, subject string
	field, key    string // field names the key in errors
}

func ofDriver(driver, key string) identity { return identity{"driver", driver, "key", key} }

func (c Hold) identity() identity     { return ofDriver(c.Driver, c.Key) }
func (c Pay) identity() identity      { return ofDriver(c.Driver, c.Key) }
func (c Extend) identity() identity   { return ofDriver(c.Driver, c.Key) }
func (c Blocked) identity() identity  { return ofDriver(c.Driver, c.Key) }
func (c GiveBack) identity() identity { return identity{"operator", c.Operator, "key", c.Key} }
func (c Move) identity() identity     { return identity{"operator", c.Operator, "key", c.Key} }
func (c Gate) identity() identity     { return identity{"gate", "any", "event_id", c.EventID} }

func (c Hold) fields() []string {
	fields := []string{"hold", c.Slot, decimal(c.Start), decimal(c.Minutes), c.Plate, strconv.FormatBool(c.Wait), c.Wish.Zone, c.Wish.Level}
	return append(fields, slices.Sorted(slices.Values(c.Wish.Features))...)
}
func (c Pay) fields() []string      { return []string{"pay", c.Reservation} }
func (c Extend) fields() []string   { return []string{"extend", c.Reservation, decimal(c.Minutes)} }
func (c Blocked) fields() []string  { return []string{"blocked", c.Reservation} }
func (c GiveBack) fields() []string { return []string{"refund", c.Reservation, decimal(c.Amount)} }
func (c Move) fields() []string     { return []string{"move", c.Reservation, c.Slot} }
func (c Gate) fields() []string     { return []string{"gate", c.Direction, c.Plate, c.Code} }

func decimal[N ~int | ~int64](n N) string { return strconv.FormatInt(int64(n), 10) }

func (id identity) check() error {
	return cmp.Or(checkBytes(id.role, id.subject, maxSubjectBytes), checkBytes(id.field, id.key, maxKeyBytes))
}

func (id identity) receiptKey(lot string) ReceiptKey {
	key := ReceiptKey{Digest: digest(lot, id.role, id.subject, id.key)}
	if id.role == "driver" {
		key.Driver = id.subject
	}
	return key
}

func fingerprint(c keyed) int64 {
	sum := digest(c.fields()...)
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// digest prefixes each part with its length, so that no two lists run together.
func digest(parts ...string) [16]byte {
	text := make([]byte, 0, 256)
	for _, part := range parts {
		text = append(binary.AppendUvarint(text, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(text)
	return [16]byte(sum[:])
}

// decideOnce leaves a receipt for a success, and answers a repeat from it.
func (l *lot) decideOnce(c keyed, key ReceiptKey) (Result, error) {
	if err := c.identity().check(); err != nil {
		return Result{}, err
	}
	if receipt, seen := l.turn.receipts[key]; seen {
		if receipt.Fingerprint != fingerprint(c) {
			return Result{}, errKeyReused
		}
		return l.replay(c, receipt)
	}
	result, err := c.decide(l)
	if err != nil {
		return Result{}, err
	}
	receipt := Receipt{ReceiptKey: key, Fingerprint: fingerprint(c), At: l.now}
	if result.Reservation != nil {
		receipt.Reservation = result.Reservation.ID
	}
	if result.Payment != nil {
		receipt.Answer = result.Payment.ID
	}
	if result.Gate != nil {
		answer, _ := json.Marshal(result.Gate) // plain fields cannot fail
		receipt.Answer = string(answer)
	}
	l.turn.receipts[key] = receipt
	l.turn.Receipts = append(l.turn.Receipts, receipt)
	return result, nil
}

func (l *lot) replay(c keyed, receipt Receipt) (Result, error) {
	if _, isGate := c.(Gate); isGate {
		result := Result{Gate: &GateDecision{}}
		return result, json.Unmarshal([]byte(receipt.Answer), result.Gate)
	}
	b, err := l.find(receipt.Reservation)
	if err != nil {
		return Result{}, err
	}
	return b.resultWith(receipt.Answer), nil
}
