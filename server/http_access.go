package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"parklock/reservation"
	"parklock/server/internal/admit"
	"parklock/server/token"
)

// What a request's handlers leave in its echo.Context.
const (
	callerKey  = "caller"
	opKey      = "op"      // its name in the metrics, if not its route
	outcomeKey = "outcome" // an error that has been answered already
)

func callerOf(c echo.Context) *caller { return c.Get(callerKey).(*caller) }

var statuses = map[reservation.Code]int{
	reservation.BadRequest:   http.StatusBadRequest,
	reservation.Unauthorized: http.StatusUnauthorized,
	reservation.Forbidden:    http.StatusForbidden,
	reservation.NotFound:     http.StatusNotFound,
	reservation.RateLimited:  http.StatusTooManyRequests,
	reservation.Busy:         http.StatusServiceUnavailable,
	reservation.Unavailable:  http.StatusServiceUnavailable,
}

// statusError is a refusal for which HTTP has a closer status than its code's.
type statusError struct {
	status  int
	refusal *reservation.Error
}

func (e *statusError) Error() string { return e.refusal.Error() }

func (e *statusError) Unwrap() error { return e.refusal }

// conclude counts every request, and writes every error in the one form.
func (s *Server) conclude(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		header.Set(echo.HeaderCacheControl, "no-store")

		err := next(c)
		op, named := c.Get(opKey).(string)
		switch answered, _ := c.Get(outcomeKey).(error); {
		case errors.Is(err, echo.ErrNotFound):
			op, err = invalidOp, reservation.Errorf(reservation.NotFound, "no such route")
		case errors.Is(err, echo.ErrMethodNotAllowed):
			op, err = invalidOp, &statusError{http.StatusMethodNotAllowed, badRequest("the route does not take this method")}
		case !named:
			op, err = c.Request().Method+" "+c.Path(), cmp.Or(err, answered)
		}
		if err != nil && errors.Is(c.Request().Context().Err(), context.Canceled) {
			err = reservation.AsError(err) // the caller has left, which is not worth a log line
		}
		refusal := s.outcome(op, err)
		if refusal == nil || c.Response().Committed {
			return nil
		}
		status := cmp.Or(statuses[refusal.Code], http.StatusConflict)
		if closer, ok := errors.AsType[*statusError](err); ok {
			status = closer.status
		}
		if refusal.RetryAfterMS > 0 {
			header.Set(echo.HeaderRetryAfter, strconv.FormatInt((refusal.RetryAfterMS+999)/1000, 10))
		}
		if status == http.StatusUnauthorized {
			header.Set(echo.HeaderWWWAuthenticate, "Bearer")
		}
		return c.JSON(status, echo.Map{"error": refusal})
	}
}

// limited admits anyone, by the rules.
func (s *Server) limited(rules admit.Rules) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			who := s.edge.caller(c.Request())
			if err := s.admission.Request(rules, "", who.address, s.options.Now()); err != nil {
				return err
			}
			c.Set(callerKey, who)
			return next(c)
		}
	}
}

// staff admits the roles, within their token's lots. No limit applies to them:
// a barrier must open in a rush, and an operator must be able to undo a limit.
func (s *Server) staff(roles ...token.Role) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			who, err := s.identify(c.Request())
			if err != nil {
				return err
			}
			if err := who.may(s.options.Now(), c.Param("lot"), roles...); err != nil {
				return err
			}
			c.Set(callerKey, who)
			return next(c)
		}
	}
}

// identify requires a token. A bad one counts against its address.
func (s *Server) identify(r *http.Request) (*caller, error) {
	who := s.edge.caller(r)
	var err error
	if who.Claims, err = s.verify(r.Context(), bearerOf(r)); err != nil {
		return nil, cmp.Or(s.admission.Request(admit.Address, "", who.address, s.options.Now()), err)
	}
	return who, nil
}

func bearerOf(r *http.Request) string {
	scheme, bearer, _ := strings.Cut(r.Header.Get(echo.HeaderAuthorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(bearer)
}

var (
	timed = within(requestTimeout)
	// patient is for the routes that take a whole lot.
	patient = within(transferTimeout)
)

func within(timeout time.Duration) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			r := c.Request()
			ctx, cancel := context.WithTimeout(r.Context(), timeout)
			defer cancel()
			c.SetRequest(r.WithContext(ctx))
			defer c.SetRequest(r)
			return next(c)
		}
	}
}

// untimed lifts the write deadline, for a handler that may stream between nodes.
func untimed(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := http.NewResponseController(c.Response().Writer).SetWriteDeadline(time.Time{}); err != nil {
			return err
		}
		return next(c)
	}
}
