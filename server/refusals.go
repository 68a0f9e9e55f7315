package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"parklock/reservation"
)

// outcome counts a request, and returns what its caller may be told: nil, or a
// refusal. The detail of any other failure goes only to the log.
func (s *Server) outcome(op string, err error) *reservation.Error {
	if err == nil {
		s.metrics.requests.WithLabelValues(op, "ok").Inc()
		return nil
	}
	refusal := reservation.AsError(err)
	if !errors.Is(err, refusal) {
		s.failureLog.Do(func() { s.options.Logger.Error("request failed", "op", op, "error", err) })
	}
	s.metrics.requests.WithLabelValues(op, string(refusal.Code)).Inc()
	return refusal
}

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
