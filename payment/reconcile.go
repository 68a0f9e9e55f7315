package payment

import (
	"context"
	"errors"
	"time"

	"parklock/reservation"
)

const (
	checkInterval = 30 * time.Second
	// The last check before the deadline leaves time to keep the driver's slot.
	lastCheckLead   = 3 * time.Second
	maxCheckBackoff = time.Hour
)

// nextCheck says when to ask the provider about an attempt again.
func nextCheck(now, deadline reservation.Time) reservation.Time {
	switch last := deadline - span(lastCheckLead); {
	case now < last:
		return min(now+span(checkInterval), last)
	case now < deadline:
		return deadline
	default:
		return backOff(deadline, now, maxCheckBackoff)
	}
}

type dueCheck struct {
	checkoutRow
	State           reservation.PaymentState `db:"state"`
	CurrentDeadline reservation.Time         `db:"current_deadline"`
	Detail          string                   `db:"detail"` // why the last check failed
	// Moot is set for a failed attempt whose reservation has ended or was paid
	// otherwise. The lot brings forward only the deadlines of open attempts.
	Moot bool `db:"moot"`
}

func (c dueCheck) id() string { return c.Payment }

// dueChecks lists the attempts whose deadline the lot has moved, and then those
// whose time has come. Attempts made with another provider are left alone.
func (s *Service) dueChecks(ctx context.Context) ([]dueCheck, error) {
	const checks = `SELECT ` + checkoutColumns + `, c.detail, p.state, p.deadline AS current_deadline,
			p.state = 'failed' AND (EXISTS (SELECT 1 FROM reservations r WHERE r.id = p.reservation AND r.ended_at > 0)
				OR EXISTS (SELECT 1 FROM payments o
					WHERE o.reservation = p.reservation AND o.state = 'applied' AND o.settled_at >= p.created_at)) AS moot
		FROM checkouts c JOIN payments p ON p.id = c.payment WHERE c.provider = ? AND `
	var moved, due []dueCheck
	now := s.now()
	if err := s.reader.SelectContext(ctx, &moved,
		checks+`p.state = 'open' AND p.deadline < c.planned_for AND c.next_check_at > ? LIMIT ?`,
		s.provider.Name(), now, maxBatch); err != nil {
		return nil, err
	}
	err := s.reader.SelectContext(ctx, &due,
		checks+`c.next_check_at BETWEEN 1 AND ? ORDER BY c.next_check_at LIMIT ?`, s.provider.Name(), now, maxBatch)
	return append(moved, due...), err
}

// recheckOpen makes every open attempt due, because its webhook may have come
// while this node was down.
func (s *Service) recheckOpen(ctx context.Context) error {
	now := s.now()
	_, err := s.update(ctx, `
		UPDATE checkouts SET next_check_at = ?
		WHERE next_check_at > ? AND provider = ? AND payment IN (SELECT id FROM payments WHERE state = 'open')`,
		now, now, s.provider.Name())
	return err
}

// check asks about one attempt, and plans the next check. It stops only when
// the money has arrived, or the provider says no after it could last take any.
func (s *Service) check(ctx context.Context, c dueCheck) error {
	plan := func(next reservation.Time, detail string) (bool, error) {
		planned, err := s.update(ctx, `
			UPDATE checkouts SET next_check_at = ?, planned_for = ?, closed_at = ?, detail = ?, version = version + 1
			WHERE payment = ? AND version = ?`, next, c.CurrentDeadline, c.ClosedAt, detail, c.Payment, c.Version)
		c.Version++
		return planned, err
	}
	if settled(c.State) {
		_, err := plan(0, "")
		return err
	}
	asked := s.now()
	if claimed, err := plan(asked+span(lease), c.Detail); !claimed {
		return err
	}

	closing := (asked >= c.CurrentDeadline || c.Moot) && c.ClosedAt == 0
	status, failure := s.ask(ctx, c, closing)
	next := nextCheck(asked, c.CurrentDeadline)
	if status == Failed && closing {
		c.ClosedAt = asked
	}
	if status == Paid || status == Failed && c.ClosedAt != 0 && asked >= c.PayableUntil {
		next = 0
	}
	_, err := plan(next, detailOf(failure))
	return errors.Join(failure, err)
}

// ask gets an attempt's outcome and records it. It gives a status only if the
// outcome is safely stored.
func (s *Service) ask(ctx context.Context, c dueCheck, closing bool) (status Status, err error) {
	attempt := Attempt{Payment: c.Payment, Ref: c.Ref}
	outcome := Outcome{Status: Open}
	switch {
	case c.Refusal != "":
		outcome.Status = Failed
	case closing:
		outcome, err = call(ctx, s, "close", s.provider.Close, attempt)
	case c.URL != "" || c.QR != "":
		outcome, err = call(ctx, s, "query", s.provider.Query, attempt)
	case c.ClosedAt != 0:
		outcome.Status = Failed
	default:
		// Nobody can pay yet, and the driver may still repeat the request.
	}
	if err == nil {
		err = outcome.validate()
	}
	if err == nil && outcome.Status != Open && !heard(c.State, outcome.Status) {
		err = s.record(ctx, c.Payment, outcome, sourceQuery)
	}
	if err != nil {
		return "", err
	}
	return outcome.Status, nil
}

// An orphan is an attempt that reached its deadline before anyone asked for its checkout.
type orphan string

func (o orphan) id() string { return string(o) }

func (s *Service) dueOrphans(ctx context.Context) (due []orphan, err error) {
	err = s.reader.SelectContext(ctx, &due, `
		SELECT p.id FROM payments p WHERE p.state = 'open' AND p.deadline <= ?
			AND NOT EXISTS (SELECT 1 FROM checkouts c WHERE c.payment = p.id)
			AND NOT EXISTS (SELECT 1 FROM payment_events e WHERE e.payment = p.id)
		LIMIT ?`, s.now(), maxBatch)
	return due, err
}

func (s *Service) abandon(ctx context.Context, payment orphan) error {
	return s.record(ctx, payment.id(), Outcome{Status: Failed}, sourceLocal)
}
