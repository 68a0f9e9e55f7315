package payment

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"parklock/reservation"
)

// Where an outcome came from.
const (
	sourceWebhook = "webhook"
	sourceQuery   = "query"
	sourceLocal   = "local" // the attempt never got a checkout
)

// eventRow is an outcome that a lot must hear of. A payment has at most one for
// each status, which is what makes repeats harmless.
type eventRow struct {
	Payment string `db:"payment"`
	Outcome
	Source     string           `db:"source"`
	ReceivedAt reservation.Time `db:"received_at"`
	NextTryAt  reservation.Time `db:"next_try_at"`
}

const eventColumns = `e.payment, e.status, e.amount, e.currency, e.charge, e.source, e.received_at, e.next_try_at`

var (
	errMalformed = errors.New("malformed outcome")
	currencyCode = regexp.MustCompile(`^[A-Z]{3}$`)
)

// maxAmount is the largest integer that every JSON client reads exactly.
const maxAmount = 1<<53 - 1

func (o Outcome) validate() error {
	switch {
	case o.Status == Open || o.Status == Failed:
		return nil
	case o.Status != Paid:
		return fmt.Errorf("%w: unknown status %.32q", errMalformed, o.Status)
	case o.Amount < 1 || o.Amount > maxAmount:
		return fmt.Errorf("%w: amount must be from 1 to %d", errMalformed, int64(maxAmount))
	case !currencyCode.MatchString(o.Currency):
		return fmt.Errorf("%w: currency must be an ISO 4217 code", errMalformed)
	case len(o.Charge) > maxRefBytes:
		return fmt.Errorf("%w: charge is over %d bytes", errMalformed, maxRefBytes)
	}
	return nil
}

// contradicts allows for a provider that names the charge in only some reports.
func (o Outcome) contradicts(other Outcome) bool {
	if o.Charge == "" || other.Charge == "" {
		o.Charge, other.Charge = "", ""
	}
	return o != other
}

// record stores a Paid or Failed outcome and tells the lot. Once it is stored
// there is no error: if the lot does not answer, the settle queue tells it later.
func (s *Service) record(ctx context.Context, payment string, outcome Outcome, source string) error {
	if outcome.Status == Failed {
		outcome = Outcome{Status: Failed}
	}
	now := s.now()
	event := eventRow{Payment: payment, Outcome: outcome, Source: source, ReceivedAt: now, NextTryAt: now + span(time.Second)}
	event, err := storeOnce(ctx, s.writer, event, `
		INSERT INTO payment_events (payment, status, amount, currency, charge, source, received_at, next_try_at)
		VALUES (:payment, :status, :amount, :currency, :charge, :source, :received_at, :next_try_at)`,
		func() (stored eventRow, err error) {
			err = s.reader.GetContext(ctx, &stored,
				`SELECT `+eventColumns+` FROM payment_events e WHERE e.payment = ? AND e.status = ?`, payment, outcome.Status)
			return stored, err
		})
	if err != nil {
		return err
	}
	if event.contradicts(outcome) {
		s.log.Error("the provider reported two different charges for one payment; only the first counts",
			"payment", payment, "first", event.Outcome, "second", outcome)
	} else if event.Charge == "" && outcome.Charge != "" {
		if _, err := s.update(ctx, `UPDATE payment_events SET charge = ? WHERE payment = ? AND status = ? AND charge = ''`,
			outcome.Charge, payment, outcome.Status); err != nil {
			s.log.Warn("cannot store a payment's charge", "payment", payment, "error", err)
		}
	}
	if event.NextTryAt != 0 {
		if err := s.settle(ctx, event); err != nil {
			s.log.Warn("the lot will be told of a payment later", "payment", payment, "error", err)
		}
	}
	return nil
}

func (s *Service) settle(ctx context.Context, event eventRow) error {
	ctx, cancel := context.WithTimeout(ctx, settleTimeout)
	defer cancel()
	result, err := reservation.Do(ctx, s.router, reservation.LotOf(event.Payment), reservation.Settle{
		Payment: event.Payment, Paid: event.Status == Paid, Amount: event.Amount, Currency: event.Currency,
	})
	if err == nil && result.Payment != nil && result.Payment.State == reservation.PaymentReturned {
		s.Wake()
	}
	return err
}

func settled(state reservation.PaymentState) bool {
	return state == reservation.PaymentApplied || state == reservation.PaymentReturned
}

// heard reports whether a payment's state already reflects an outcome.
func heard(state reservation.PaymentState, status Status) bool {
	return settled(state) || status == Failed && state == reservation.PaymentFailed
}

type dueEvent struct {
	eventRow
	State reservation.PaymentState `db:"state"`
}

func (e dueEvent) id() string { return e.Payment }

func (s *Service) dueEvents(ctx context.Context) (due []dueEvent, err error) {
	err = s.reader.SelectContext(ctx, &due, `
		SELECT `+eventColumns+`, p.state FROM payment_events e JOIN payments p ON p.id = e.payment
		WHERE e.next_try_at BETWEEN 1 AND ? ORDER BY e.next_try_at LIMIT ?`, s.now(), maxBatch)
	return due, err
}

// retrySettle also retires the events that the lot took at the first try, which
// keeps that write out of the webhook's way.
func (s *Service) retrySettle(ctx context.Context, event dueEvent) error {
	const thisEvent = ` WHERE payment = ? AND status = ?`
	if !heard(event.State, event.Status) {
		claimed, err := s.update(ctx, `UPDATE payment_events SET next_try_at = ?`+thisEvent+` AND next_try_at = ?`,
			backOff(event.ReceivedAt, s.now(), 30*time.Second), event.Payment, event.Status, event.NextTryAt)
		if !claimed {
			return err
		}
		if failure := s.settle(ctx, event.eventRow); failure != nil {
			_, err := s.update(ctx, `UPDATE payment_events SET detail = ?`+thisEvent, detailOf(failure), event.Payment, event.Status)
			return errors.Join(failure, err)
		}
	}
	_, err := s.update(ctx, `UPDATE payment_events SET next_try_at = 0, detail = ''`+thisEvent, event.Payment, event.Status)
	return err
}
