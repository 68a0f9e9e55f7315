// Package sandbox is a payment provider that moves no money. Its ledger is in
// the deployment's database, so a checkout works on any node and after a restart.
package sandbox

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"net/http"
	"time"

	"github.com/jmoiron/sqlx"

	"parklock/payment"
	"parklock/reservation"
)

const (
	root = "/v1/payments/sandbox/"
	// A checkout takes money this long past its deadline, closed or not, so that
	// late payments can be tried out.
	lateWindow = 24 * time.Hour
)

// The states of a checkout. Only paid is final.
const (
	open     = "open"
	closed   = "closed"
	declined = "declined"
	paid     = "paid"
)

// Provider is a [payment.Provider] and a [payment.Host].
type Provider struct {
	reader, writer *sqlx.DB
}

// New returns a sandbox that keeps its ledger in the store's database.
func New(reader, writer *sqlx.DB) *Provider { return &Provider{reader: reader, writer: writer} }

type checkout struct {
	Payment      string           `db:"payment"`
	Token        string           `db:"token"`
	Amount       int64            `db:"amount"`
	Currency     string           `db:"currency"`
	ReturnURL    string           `db:"return_url"`
	PayableUntil reservation.Time `db:"payable_until"`
	State        string           `db:"state"`
	Refunded     int64            `db:"refunded"`
}

const (
	selectCheckout = `SELECT payment, token, amount, currency, return_url, payable_until, state, refunded FROM sandbox_checkouts`
	byPayment      = selectCheckout + ` WHERE payment = ?`
	byToken        = selectCheckout + ` WHERE token = ?`
)

func (p *Provider) find(ctx context.Context, query, key string) (c checkout, err error) {
	err = p.reader.GetContext(ctx, &c, query, key)
	return c, err
}

func (c checkout) outcome() payment.Outcome {
	switch c.State {
	case open:
		return payment.Outcome{Status: payment.Open}
	case paid:
		return payment.Outcome{Status: payment.Paid, Amount: c.Amount, Currency: c.Currency}
	default:
		return payment.Outcome{Status: payment.Failed}
	}
}

// Name implements [payment.Provider].
func (*Provider) Name() string { return "sandbox" }

// Create implements [payment.Provider].
func (p *Provider) Create(ctx context.Context, order payment.Order) (payment.Session, error) {
	c := checkout{
		Payment: order.Payment, Token: rand.Text(), Amount: order.Amount, Currency: order.Currency,
		ReturnURL: order.Origin + order.ReturnPath, PayableUntil: reservation.At(order.Deadline.UTC().Add(lateWindow)), State: open,
	}
	if _, err := p.writer.NamedExecContext(ctx, `
		INSERT INTO sandbox_checkouts (payment, token, amount, currency, return_url, payable_until, state)
		VALUES (:payment, :token, :amount, :currency, :return_url, :payable_until, :state)`, c); err != nil {
		var findErr error // nil if this is a repeat
		if c, findErr = p.find(ctx, byPayment, order.Payment); findErr != nil {
			return payment.Session{}, err
		}
	}
	// The margin covers a node whose clock is behind.
	return payment.Session{URL: order.Origin + root + c.Token, PayableUntil: reservation.At(c.PayableUntil.UTC().Add(time.Minute))}, nil
}

// Close implements [payment.Provider].
func (p *Provider) Close(ctx context.Context, attempt payment.Attempt) (payment.Outcome, error) {
	if _, err := p.writer.ExecContext(ctx,
		`UPDATE sandbox_checkouts SET state = ? WHERE payment = ? AND state = ?`, closed, attempt.Payment, open); err != nil {
		return payment.Outcome{}, err
	}
	return p.Query(ctx, attempt)
}

// Query implements [payment.Provider].
func (p *Provider) Query(ctx context.Context, attempt payment.Attempt) (payment.Outcome, error) {
	c, err := p.find(ctx, byPayment, attempt.Payment)
	if errors.Is(err, sql.ErrNoRows) {
		return payment.Outcome{Status: payment.Failed}, nil
	}
	return c.outcome(), err
}

// Refund implements [payment.Provider]. A refund succeeds at once.
func (p *Provider) Refund(ctx context.Context, order payment.RefundOrder) (payment.RefundOutcome, error) {
	if err := p.refund(ctx, order); err != nil {
		return payment.RefundOutcome{}, err
	}
	return payment.RefundOutcome{Status: payment.RefundSucceeded}, nil
}

func (p *Provider) refund(ctx context.Context, order payment.RefundOrder) error {
	tx, err := p.writer.BeginTxx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()

	var known bool
	if err := tx.GetContext(ctx, &known, `SELECT COUNT(*) FROM sandbox_refunds WHERE id = ?`, order.Key); err != nil || known {
		return err
	}
	// Of two calls that race with one key, the second fails here.
	if _, err := tx.ExecContext(ctx, `INSERT INTO sandbox_refunds (id, payment, amount) VALUES (?, ?, ?)`,
		order.Key, order.Payment, order.Amount); err != nil {
		return err
	}
	result, err := tx.ExecContext(ctx, `
		UPDATE sandbox_checkouts SET refunded = refunded + ? WHERE payment = ? AND state = ? AND refunded + ? <= amount`,
		order.Amount, order.Payment, paid, order.Amount)
	if err != nil {
		return err
	}
	if rows, err := result.RowsAffected(); err != nil {
		return err
	} else if rows == 0 {
		return &payment.Refusal{Reason: "the refund is more than what is left of the payment"}
	}
	return tx.Commit()
}

// Webhook implements [payment.Provider]. The sandbox's pages deliver its events,
// so whatever comes to its webhook is forged.
func (*Provider) Webhook(http.Header, []byte) (payment.Event, error) {
	return payment.Event{}, errors.New("the sandbox sends no webhooks; POST the outcome to the payment's url")
}
