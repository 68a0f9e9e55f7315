package server

import (
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"parklock/hub"
	"parklock/payment"
	"parklock/reservation"
	"parklock/server/token"
)

const (
	readinessTimeout = 2 * time.Second
	// guestLifetime outlasts the furthest booking, since the token is a guest's only way to it.
	guestLifetime = 180 * 24 * time.Hour
)

var (
	errNotReady = &reservation.Error{Code: reservation.Unavailable, Message: "the node is not ready", RetryAfterMS: 1000}
	errStale    = &reservation.Error{Code: reservation.Unavailable, Message: "this node has lost touch with the lot", RetryAfterMS: 1000}
)

func (s *Server) health(c echo.Context) error { return c.JSON(http.StatusOK, echo.Map{"ok": true}) }

func (s *Server) readiness(c echo.Context) error {
	if s.streams.isDraining() {
		return errShuttingDown
	}
	if s.options.Ready != nil {
		ctx, cancel := context.WithTimeout(c.Request().Context(), readinessTimeout)
		defer cancel()
		if err := s.options.Ready(ctx); err != nil {
			s.options.Logger.Debug("not ready", "error", err)
			return errNotReady
		}
	}
	return s.health(c)
}

func (s *Server) info(c echo.Context) error {
	o := &s.options
	return c.JSON(http.StatusOK, struct {
		Version         string           `json:"version"`
		Time            reservation.Time `json:"time"`
		Guests          bool             `json:"guests"`
		Payments        string           `json:"payments"`
		TileURL         string           `json:"tile_url,omitempty"`
		TileAttribution string           `json:"tile_attribution,omitempty"`
	}{o.Version, s.now(), o.Guests, o.Payments.ProviderName(), o.TileURL, o.TileAttribution})
}

// admitGuest renews a guest who shows a valid token, and makes a new one for anyone else.
func (s *Server) admitGuest(c echo.Context) error {
	if !s.options.Guests {
		return errNoGuests
	}
	guest, err := s.verify(c.Request().Context(), bearerOf(c.Request()))
	if err != nil || !guest.Guest {
		guest = token.Claims{Subject: token.GuestPrefix + rand.Text(), Role: token.Driver, Guest: true}
	}
	guest.Expires = s.options.Now().Add(guestLifetime).Truncate(time.Second)
	signed, err := token.Sign(s.options.Secret, guest)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"token": signed, "expires_at": reservation.At(guest.Expires)})
}

func (s *Server) listLots(c echo.Context) error {
	type line struct {
		ID       string                   `json:"id"`
		Name     string                   `json:"name"`
		Timezone string                   `json:"timezone"`
		Currency string                   `json:"currency"`
		Location *reservation.Coordinates `json:"location,omitempty"`
		Free     int                      `json:"free"`
		Total    int                      `json:"total"`
		Stale    bool                     `json:"stale,omitempty"`
	}
	lines := []line{}
	for _, lot := range s.options.Hub.Lots() {
		config := lot.Config
		lines = append(lines, line{lot.ID, config.Name, config.Timezone, config.Currency, config.Location, lot.Free, len(config.Slots), lot.Stale})
	}
	return c.JSON(http.StatusOK, echo.Map{"lots": lines})
}

func (s *Server) counts(c echo.Context) error {
	if err := s.announce(c.Request().Context(), c.Param("lot")); err != nil {
		return err
	}
	frame, fresh := s.options.Hub.Current(c.Param("lot"), hub.Counts)
	if !fresh {
		return errStale
	}
	return c.JSONBlob(http.StatusOK, frame)
}

// availability asks the lot itself only for what the hub cannot say.
func (s *Server) availability(c echo.Context) error {
	lot, q := c.Param("lot"), queryOf(c)
	window := reservation.Inspect{Start: q.time("start"), Minutes: q.count("minutes")}
	switch {
	case q.err != nil:
		return q.err
	case window.Minutes == 0 && window.Start != 0:
		return badRequest("minutes must come with start")
	case window.Minutes == 0:
		if frame, fresh := s.options.Hub.Current(lot, hub.Slots); fresh {
			return c.JSONBlob(http.StatusOK, frame)
		}
	}
	if err := s.inspections.Acquire(c.Request().Context(), 1); err != nil {
		return err
	}
	result, err := s.ask(c, window)
	s.inspections.Release(1)
	if err != nil {
		return err
	}
	slots := make(map[string]reservation.SlotState, len(result.Snapshot.Slots))
	for _, slot := range result.Snapshot.Slots {
		slots[slot.Slot] = slot.State
	}
	return c.JSON(http.StatusOK, echo.Map{
		"type": "snapshot", "lot": lot, "seq": result.Snapshot.Seq, "revision": result.Snapshot.Revision, "slots": slots,
	})
}

func (s *Server) bill(c echo.Context) error {
	var body struct {
		Plate string `json:"plate"`
		Code  string `json:"code"`
		Pay   bool   `json:"pay"`
	}
	if err := readJSON(c, maxBodyBytes, &body); err != nil {
		return err
	}
	result, err := s.ask(c, reservation.Bill(body))
	if err != nil {
		return err
	}
	bill := struct {
		Due      int64             `json:"due"`
		Currency string            `json:"currency"`
		Payment  *payment.Checkout `json:"payment,omitempty"`
	}{Due: result.Price.Amount, Currency: result.Price.Currency}
	if result.Payment != nil {
		checkout, err := s.options.Payments.Checkout(c.Request().Context(), *result.Payment, callerOf(c).origin, "/exit/"+c.Param("lot"))
		if err != nil {
			return err
		}
		bill.Payment = &checkout
	}
	return c.JSON(http.StatusOK, bill)
}

// ask sends a command to the route's lot.
func (s *Server) ask(c echo.Context, command reservation.Command) (reservation.Result, error) {
	return reservation.Do(c.Request().Context(), s.options.Router, c.Param("lot"), command)
}
