package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"parklock/reservation"
	"parklock/server/internal/admit"
)

const maxReadings = 5000

func (s *Server) gate(c echo.Context) error {
	var body struct {
		EventID   string `json:"event_id"`
		Direction string `json:"direction"`
		Plate     string `json:"plate"`
		Code      string `json:"code"`
	}
	if err := readJSON(c, maxBodyBytes, &body); err != nil {
		return err
	}
	result, err := s.ask(c, reservation.Gate(body))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, result.Gate)
}

func (s *Server) sensors(c echo.Context) error {
	type reading struct {
		Slot     string           `json:"slot"`
		Occupied *bool            `json:"occupied"`
		At       reservation.Time `json:"at"`
	}
	var body struct {
		Readings []reading `json:"readings"`
	}
	if err := readJSON(c, maxListBytes, &body, atMost[reading](maxReadings, "readings")); err != nil {
		return err
	}
	if body.Readings == nil {
		return badRequest("readings must be a list")
	}
	var sense reservation.Sense
	for i, r := range body.Readings {
		if r.Occupied == nil { // or a misspelt field would empty the bay
			return badRequest("readings[%d].occupied must be true or false", i)
		}
		sense.Readings = append(sense.Readings, reservation.Reading{Slot: r.Slot, Occupied: *r.Occupied, At: r.At})
	}
	return s.tell(c, sense)
}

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
	return s.amend(c, reservation.Move{Operator: callerOf(c).Subject, Reservation: pathID(c), Slot: body.Slot})
}

func (s *Server) cancelForDriver(c echo.Context) error {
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

func (s *Server) getLimits(c echo.Context) error { return c.JSON(http.StatusOK, s.admission.Limits()) }

func (s *Server) putLimits(c echo.Context) error {
	if callerOf(c).Lots != nil {
		return reservation.Errorf(reservation.Forbidden, "the limits cover every lot, and this token does not")
	}
	// Pointers, so that a null changes nothing rather than turning a limit off.
	var body struct {
		Driver      *int `json:"driver_per_second"`
		Address     *int `json:"address_per_second"`
		Connections *int `json:"connections_per_address"`
		Node        *int `json:"node_per_second"`
		Cluster     *int `json:"cluster_holds_per_second"`
	}
	if err := readJSON(c, maxBodyBytes, &body, strict); err != nil {
		return err
	}
	limits, err := s.admission.Change(c.Request().Context(), func(l *admit.Limits) {
		for limit, given := range map[*int]*int{
			&l.DriverPerSecond: body.Driver, &l.AddressPerSecond: body.Address, &l.ConnectionsPerAddress: body.Connections,
			&l.NodePerSecond: body.Node, &l.ClusterHoldsPerSecond: body.Cluster,
		} {
			if given != nil {
				*limit = *given
			}
		}
	})
	if err != nil {
		return err
	}
	s.options.Logger.Info("limits changed", "operator", callerOf(c).Subject, "limits", limits)
	return c.JSON(http.StatusOK, limits)
}
