package payment

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"parklock/payment/internal/link"
	"parklock/reservation"
)

const (
	maxAddressBytes = 512  // an origin, or a return path
	maxLinkBytes    = 4096 // a checkout's URL
	maxQRBytes      = 2048 // within what one QR code holds
	maxRefBytes     = 255
)

// Checkout tells a driver where to pay: at a URL, by a QR payload, or either.
type Checkout struct {
	ID  string `json:"id"`
	URL string `json:"url,omitempty"`
	QR  string `json:"qr,omitempty"`
}

// checkoutRow is what was asked of the provider, what it answered, and when to
// ask about it next.
type checkoutRow struct {
	Order
	Session
	Provider    string           `db:"provider"`
	Refusal     string           `db:"refusal"`
	ClosedAt    reservation.Time `db:"closed_at"`
	NextCheckAt reservation.Time `db:"next_check_at"`
	Version     int64            `db:"version"`
}

const checkoutColumns = `c.payment, c.amount, c.currency, c.origin, c.return_path, c.created_at, c.deadline,
	c.provider_ref, c.url, c.qr, c.payable_until, c.provider, c.refusal, c.closed_at, c.next_check_at, c.version`

var errProviderUnavailable = &reservation.Error{
	Code:         reservation.Unavailable,
	Message:      "the checkout could not be opened just now; repeat the request with the same key",
	RetryAfterMS: 1000,
}

// Checkout opens the provider's checkout for an attempt that Pay or Bill gave,
// or returns the one that it has. The driver comes back to origin + returnPath.
// It answers within ten seconds, and its error is a *reservation.Error.
func (s *Service) Checkout(ctx context.Context, p reservation.Payment, origin, returnPath string) (Checkout, error) {
	if len(origin) > maxAddressBytes || len(returnPath) > maxAddressBytes || !link.Valid(origin+returnPath) {
		return Checkout{}, reservation.Errorf(reservation.BadRequest,
			"the origin and the return path must make an http or https URL, with at most %d bytes each", maxAddressBytes)
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	// A double tap shares one call: providers reject a key that is in use.
	shared, err, _ := s.creating.Do(p.ID, func() (any, error) { return s.session(ctx, p, origin, returnPath) })
	if refusal, ok := errors.AsType[*reservation.Error](err); ok {
		return Checkout{}, refusal
	}
	if err != nil {
		s.log.Warn("cannot open a checkout", "payment", p.ID, "error", err)
		return Checkout{}, errProviderUnavailable
	}
	session := shared.(Session)
	return Checkout{ID: p.ID, URL: session.URL, QR: session.QR}, nil
}

func (s *Service) session(ctx context.Context, p reservation.Payment, origin, returnPath string) (Session, error) {
	errEnded := reservation.Errorf(reservation.WrongState, "this payment attempt has ended; pay with a new key")
	find := func() (checkoutRow, error) { return s.findCheckout(ctx, p.ID) }

	var row checkoutRow
	var err error
	if p.State == reservation.PaymentOpen {
		now := s.now()
		order := Order{
			Payment: p.ID, Amount: p.Amount, Currency: p.Currency,
			Origin: origin, ReturnPath: returnPath, CreatedAt: now, Deadline: p.Deadline,
		}
		row = checkoutRow{Order: order, Provider: s.provider.Name(), NextCheckAt: nextCheck(now, p.Deadline)}
		row, err = storeOnce(ctx, s.writer, row, `
			INSERT INTO checkouts (payment, provider, amount, currency, origin, return_path, created_at, deadline, planned_for, next_check_at)
			VALUES (:payment, :provider, :amount, :currency, :origin, :return_path, :created_at, :deadline, :deadline, :next_check_at)`, find)
	} else {
		row, err = find()
	}

	switch {
	case errors.Is(err, sql.ErrNoRows):
		return Session{}, errEnded
	case err != nil:
		return Session{}, err
	case row.Provider != s.provider.Name():
		return Session{}, errEnded
	case row.Refusal != "":
		return Session{}, refused(row.Refusal)
	case row.URL != "" || row.QR != "" || settled(p.State):
		return row.Session, nil
	case p.State != reservation.PaymentOpen:
		return Session{}, errEnded
	}
	return s.create(ctx, row.Order)
}

func (s *Service) findCheckout(ctx context.Context, payment string) (checkoutRow, error) {
	var row checkoutRow
	err := s.reader.GetContext(ctx, &row, `SELECT `+checkoutColumns+` FROM checkouts c WHERE c.payment = ?`, payment)
	return row, err
}

// create returns a session only once it is stored, so no driver can pay at a
// checkout that reconciliation does not know. ctx must have a deadline.
func (s *Service) create(ctx context.Context, order Order) (Session, error) {
	if err := s.creates.Acquire(ctx, 1); err != nil {
		return Session{}, fmt.Errorf("waiting behind %d other checkouts: %w", maxCreates, err)
	}
	// A driver who hangs up must not lose the answer for the taps that share
	// the call. The time limit stays.
	limit, _ := ctx.Deadline()
	ctx, cancel := context.WithDeadline(context.WithoutCancel(ctx), limit)
	defer cancel()
	session, err := call(ctx, s, "create", s.provider.Create, order)
	s.creates.Release(1)
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return Session{}, s.refuse(ctx, order.Payment, clip(refusal.Reason))
	}
	if errors.Is(err, ErrSpentKey) {
		// If it made a checkout, nobody has the URL, so no money can be lost.
		return Session{}, s.refuse(ctx, order.Payment, "it had an internal error; please pay again")
	}
	if err != nil {
		return Session{}, err
	}
	if err := session.validate(); err != nil {
		return Session{}, err
	}

	// Reconciliation may have given the attempt up while the call was under
	// way. The new version voids a check that is running, and the watch restarts.
	stored, err := s.update(ctx, `
		UPDATE checkouts SET provider_ref = ?, url = ?, qr = ?, payable_until = ?,
			closed_at = 0, planned_for = deadline, next_check_at = ?, version = version + 1
		WHERE payment = ? AND url = '' AND qr = '' AND refusal = ''`,
		session.Ref, session.URL, session.QR, session.PayableUntil, nextCheck(s.now(), order.Deadline), order.Payment)
	if err != nil || stored {
		return session, err
	}
	// Another node's answer came first.
	row, err := s.findCheckout(ctx, order.Payment)
	if err == nil && row.Refusal != "" {
		err = refused(row.Refusal)
	}
	return row.Session, err
}

// refuse fails the attempt, and returns the error for its driver.
func (s *Service) refuse(ctx context.Context, payment, reason string) error {
	if reason == "" {
		reason = "it gave no reason"
	}
	s.log.Warn("the provider refused a checkout", "payment", payment, "reason", reason)
	if _, err := s.update(ctx, `
		UPDATE checkouts SET refusal = ?, next_check_at = ?, version = version + 1
		WHERE payment = ? AND url = '' AND qr = ''`, reason, s.now(), payment); err != nil {
		return err
	}
	if err := s.record(ctx, payment, Outcome{Status: Failed}, sourceLocal); err != nil {
		return err
	}
	return refused(reason)
}

func refused(reason string) error {
	return reservation.Errorf(reservation.WrongState, "the payment provider refused this payment: %s", reason)
}

func (s Session) validate() error {
	switch {
	case s.URL == "" && s.QR == "":
		return errors.New("the provider's checkout has neither a url nor a qr")
	case s.URL != "" && (len(s.URL) > maxLinkBytes || !link.Valid(s.URL)):
		// The pages send the browser there, so it must not be a script.
		return fmt.Errorf("the checkout's url must be http or https, and at most %d bytes", maxLinkBytes)
	case len(s.QR) > maxQRBytes:
		return fmt.Errorf("the checkout's qr is over %d bytes", maxQRBytes)
	case len(s.Ref) > maxRefBytes:
		return fmt.Errorf("the checkout's id is over %d bytes", maxRefBytes)
	}
	return nil
}
