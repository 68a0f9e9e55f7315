package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"parklock/reservation"
)

// tell sends a command that has no answer.
func (s *Server) tell(c echo.Context, command reservation.Command) error {
	if _, err := s.ask(c, command); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// record is a reservation as an operator sees it.
type record struct {
	reservation.Reservation
	Driver string `json:"driver,omitempty"`
}

func recordsOf(reservations []reservation.Reservation) []record {
	records := make([]record, len(reservations))
	for i, r := range reservations {
		records[i] = record{r, r.Driver}
	}
	return records
}

// amend sends a command about the route's reservation. The token was checked
// against the route's lot, so the reservation must be one of that lot's.
func (s *Server) amend(c echo.Context, command reservation.Command) error {
	if reservation.LotOf(pathID(c)) != c.Param("lot") {
		return reservation.Errorf(reservation.NotFound, "no such reservation")
	}
	result, err := s.ask(c, command)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"reservation": record{*result.Reservation, result.Reservation.Driver}})
}

func (s *Server) move(c echo.Context) error {
	var body struct {
		Slot string `json:"slot"`
	}
	if err := readJSON(c, maxBodyBytes, &body, strict); err != nil {
		return err
	}
	key := c.Request().Header.Get(idempotencyKey)
	return s.amend(c, reservation.Move{Operator: callerOf(c).Subject, Key: key, Reservation: pathID(c), Slot: body.Slot})
}

func (s *Server) cancelForDriver(c echo.Context) error {
	// An amount must not be ignored while everything is refunded.
	if err := readJSON(c, maxBodyBytes, &struct{}{}, strict); err != nil {
		return err
	}
	return s.amend(c, reservation.Cancel{Operator: callerOf(c).Subject, Reservation: pathID(c)})
}

func (s *Server) refund(c echo.Context) error {
	var body struct {
		Amount int64 `json:"amount"`
	}
	if err := readJSON(c, maxBodyBytes, &body, strict); err != nil {
		return err
	}
	key := c.Request().Header.Get(idempotencyKey)
	if key == "" {
		return badRequest("the %s header is missing", idempotencyKey)
	}
	return s.amend(c, reservation.GiveBack{Operator: callerOf(c).Subject, Key: key, Reservation: pathID(c), Amount: body.Amount})
}

func (s *Server) markGone(c echo.Context) error {
	return s.amend(c, reservation.MarkGone{Operator: callerOf(c).Subject, Reservation: pathID(c)})
}

func (s *Server) listClosures(c echo.Context) error {
	result, err := s.ask(c, reservation.ListClosures{})
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"closures": listed(result.Closures)})
}

func (s *Server) putClosure(c echo.Context) error {
	q := queryOf(c)
	command := reservation.Close{Operator: callerOf(c).Subject, Preview: q.flag("dry_run")}
	if q.err != nil {
		return q.err
	}
	if err := readJSON(c, maxListBytes, &command.Closure, strict); err != nil {
		return err
	}
	command.Closure.ID = pathID(c)
	result, err := s.ask(c, command)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"affected": recordsOf(result.Affected)})
}

func (s *Server) deleteClosure(c echo.Context) error {
	return s.tell(c, reservation.Reopen{Operator: callerOf(c).Subject, Closure: pathID(c)})
}

func (s *Server) retryRefund(c echo.Context) error {
	if err := s.options.Payments.RetryRefund(c.Request().Context(), c.Param("lot"), pathID(c), callerOf(c).Subject); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func (s *Server) settleRefund(c echo.Context) error {
	if err := s.options.Payments.SettleRefund(c.Request().Context(), c.Param("lot"), pathID(c), callerOf(c).Subject); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
