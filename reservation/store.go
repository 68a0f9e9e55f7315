package reservation

import "context"

// Store is what the actors need from SQL. An unknown lot is a NotFound *Error.
type Store interface {
	// Create adds a lot with revision 1 and no owner, unless it exists.
	Create(ctx context.Context, lot string, config *Config) error
	// Directory lists every lot.
	Directory(ctx context.Context) ([]Entry, error)
	// Claim makes owner the lot's only writer: it raises the epoch and the
	// sequence by one, and then loads. It gives ErrFenced unless the present
	// owner is from, or is owner already.
	Claim(ctx context.Context, lot, owner, from string) (*Stored, error)
	// Recall reads the receipts that exist among keys, the reservations that
	// they name, and the reservations that exist among ids.
	Recall(ctx context.Context, keys []ReceiptKey, ids []string) ([]Receipt, []Reservation, error)
	// Commit writes the batch and raises the sequence by one, or gives
	// ErrFenced. After any other error the batch may or may not be stored.
	Commit(ctx context.Context, batch *Batch) error
	// Verify gives ErrFenced unless the lot still stands at the fence.
	Verify(ctx context.Context, fence Fence) error
	// ChangedSince recovers missed notices: the reservations written after seq
	// that are live, or that ended at or after since.
	ChangedSince(ctx context.Context, lot string, seq int64, since Time) ([]Reservation, error)
}

// Fence is the position in a lot's history that a writer believes it is at.
type Fence struct {
	Lot   string `db:"id"`
	Epoch int64  `db:"epoch"`
	Seq   int64  `db:"seq"`
}

// Entry is a lot's line in the directory.
type Entry struct {
	Fence
	Owner    string `db:"owner"` // empty if it has never had one
	Revision int64  `db:"revision"`
	Clock    Time   `db:"clock"` // the lot's time at its last commit
}

// Stored is all that a lot keeps in memory.
type Stored struct {
	Entry
	Config       *Config
	Reservations []Reservation // the live ones with their payments, in id order
	Closures     []Closure
	Readings     []Reading
}

// Batch is everything that one transaction writes. Each reservation, payment,
// closure and reading appears at most once, in its final form.
type Batch struct {
	Fence // before the commit
	Clock Time

	Config   *Config // nil if unchanged
	Revision int64

	// Inserted or replaced. A reservation's Payments are written with it.
	Reservations []Reservation
	Closures     []Closure
	Readings     []Reading
	// Deleted: closures by id, readings by slot.
	DroppedClosures, DroppedReadings []string
	// Inserted.
	Receipts      []Receipt
	Refunds       []Refund
	Compensations []Compensation
	Actions       []Action
	Timeouts      []Timeout
}

// ReceiptKey identifies a request that must take effect only once.
type ReceiptKey struct {
	Driver string   // empty for gates and operators
	Digest [16]byte // of the lot and the caller's key
}

// Receipt remembers such a request. Every reservation of a driver has one.
type Receipt struct {
	ReceiptKey
	Fingerprint int64  // of the request's other fields
	Reservation string // may be empty for a gate event
	Answer      string // a payment's id or a gate's decision; under 1 KiB
	At          Time
}

// MaxTimeoutSize is the most reservations that one Timeout names.
const MaxTimeoutSize = 500

// Timeout is an outbox row: holds of one lot that fall due together.
type Timeout struct {
	Lot          string   `json:"lot"`
	Due          Time     `json:"due"`
	Reservations []string `json:"reservations"`
}

// Compensation records that the lot undid or repaired something by itself.
type Compensation struct {
	Reservation string `json:"reservation" db:"reservation"`
	Action      string `json:"action" db:"action"`
	Trigger     string `json:"trigger" db:"triggered_by"`
	At          Time   `json:"at" db:"recorded_at"`
	// Due is the deadline that a rollback enforced.
	Due Time `json:"due,omitempty" db:"due_at"`
}

// A Compensation's actions and triggers.
const (
	ActionRollback = "rollback" // an unpaid hold was released
	ActionShorten  = "shorten"  // an unpaid extension was taken back
	ActionReseat   = "reseat"   // a late payment got a slot
	ActionRefund   = "refund"   // a payment bought nothing

	TriggerKafka   = "kafka"
	TriggerTimer   = "timer"
	TriggerSweeper = "sweeper"
	TriggerPayment = "payment"
)

// Action is a line in a lot's log: what an operator did, or what one should know.
type Action struct {
	At       Time   `json:"at" db:"recorded_at"`
	Operator string `json:"operator,omitempty" db:"operator"` // empty when the lot itself acted
	Kind     string `json:"kind" db:"kind"`
	Target   string `json:"target,omitempty" db:"target"` // a reservation or a closure
	Detail   string `json:"detail,omitempty" db:"detail"` // under 1 KiB
	Plate    string `json:"plate,omitempty" db:"plate"`   // apart, so that it can be erased
}
