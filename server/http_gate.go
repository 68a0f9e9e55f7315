package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"parklock/reservation"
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
