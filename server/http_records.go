package server

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"parklock/reservation"
)

// Dates outside these years are typing mistakes.
const minYear, maxYear = 2000, 2999

var reservationStates = []reservation.State{
	reservation.Waiting, reservation.Held, reservation.Confirmed, reservation.Parked,
	reservation.Completed, reservation.Expired, reservation.Cancelled, reservation.NoShow,
}

func (q *query) filter() reservation.Filter {
	filter := reservation.Filter{
		Text: q.Get("q"), State: reservation.State(q.Get("state")), Window: reservation.Window{Start: q.time("from"), End: q.time("to")},
	}
	if filter.State != "" && !slices.Contains(reservationStates, filter.State) {
		q.err = badRequest("state must be one of %v", reservationStates)
	}
	return filter
}

// servePage answers with one page of a lot's list, under the list's name.
func servePage[T any](s *Server, c echo.Context, q *query, name string,
	read func(ctx context.Context, lot string, page reservation.Page) ([]T, string, error),
) error {
	ctx, lot, page := c.Request().Context(), c.Param("lot"), q.page()
	if q.err != nil {
		return q.err
	}
	if err := s.announce(ctx, lot); err != nil {
		return err
	}
	rows, next, err := read(ctx, lot, page)
	if err != nil {
		return err
	}
	body := echo.Map{name: listed(rows)}
	if next != "" {
		body["next"] = next
	}
	return c.JSON(http.StatusOK, body)
}

func (s *Server) searchReservations(c echo.Context) error {
	q := queryOf(c)
	filter := q.filter()
	return servePage(s, c, q, "reservations", func(ctx context.Context, lot string, page reservation.Page) ([]record, string, error) {
		found, next, err := s.options.Records.Search(ctx, lot, filter, page)
		return recordsOf(found), next, err
	})
}

func (s *Server) compensations(c echo.Context) error {
	return servePage(s, c, queryOf(c), "compensations", s.options.Records.Compensations)
}

func (s *Server) actions(c echo.Context) error {
	return servePage(s, c, queryOf(c), "actions", s.options.Records.Actions)
}

// localDay is ?date=, or today, in the lot's time zone.
type localDay struct {
	reservation.Window
	date  string
	slots int
}

func (s *Server) dayOf(c echo.Context) (localDay, error) {
	config, zone, err := s.locale(c)
	if err != nil {
		return localDay{}, err
	}
	date := s.options.Now().In(zone)
	if text := c.QueryParam("date"); text != "" {
		if date, err = time.Parse(time.DateOnly, text); err != nil || date.Year() < minYear || date.Year() > maxYear {
			return localDay{}, badRequest("date must be like 2027-03-01, in the years %d to %d", minYear, maxYear)
		}
	}
	year, month, day := date.Date()
	window := reservation.Window{Start: dayStart(year, month, day, zone), End: dayStart(year, month, day+1, zone)}
	return localDay{window, date.Format(time.DateOnly), len(config.Slots)}, nil
}

// dayStart allows for zones whose clocks skip midnight, where time.Date may give the evening before.
func dayStart(year int, month time.Month, day int, zone *time.Location) reservation.Time {
	start := time.Date(year, month, day, 0, 0, 0, 0, zone)
	if start.Hour() > 12 {
		_, start = start.ZoneBounds()
	}
	return reservation.At(start)
}

func (s *Server) occupancy(c echo.Context) error {
	day, err := s.dayOf(c)
	if err != nil {
		return err
	}
	samples, err := s.options.Records.Occupancy(c.Request().Context(), c.Param("lot"), day.Window)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"date": day.date, "total": day.slots, "samples": listed(samples)})
}

func (s *Server) report(c echo.Context) error {
	day, err := s.dayOf(c)
	if err != nil {
		return err
	}
	totals, err := s.options.Payments.Report(c.Request().Context(), c.Param("lot"), day.Window)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"date": day.date, "totals": listed(totals)})
}

func (s *Server) paymentProblems(c echo.Context) error {
	if err := s.announce(c.Request().Context(), c.Param("lot")); err != nil {
		return err
	}
	problems, err := s.options.Payments.Problems(c.Request().Context(), c.Param("lot"))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"problems": listed(problems)})
}
