package server

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

const idempotencyKey = "Idempotency-Key"

// serveOp makes a route of one of the socket's ops.
func (s *Server) serveOp(name string) echo.HandlerFunc {
	o := ops[name]
	return func(c echo.Context) (err error) {
		c.Set(opKey, name)
		var who *caller
		if o.public {
			who = s.edge.caller(c.Request())
		} else if who, err = s.identify(c.Request()); err != nil {
			return err
		}
		r, err := requestOf(c)
		if err != nil {
			return err
		}
		lot, err := s.clear(o, who, r)
		if err != nil {
			return err
		}
		a, err := s.await(c.Request().Context(), o, who, lot, r)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, a)
	}
}

// requestOf gathers an op's fields. The path has the last word on its target.
func requestOf(c echo.Context) (*request, error) {
	r, q := new(request), queryOf(c)
	if c.Request().Method == http.MethodGet {
		r.Start, r.Minutes = q.time("start"), q.count("minutes")
	} else if err := readJSON(c, maxBodyBytes, r); err != nil {
		return nil, err
	}
	r.Lot, r.Reservation = c.Param("lot"), pathID(c)
	if key := c.Request().Header.Get(idempotencyKey); key != "" {
		if r.Key != "" && r.Key != key {
			return nil, badRequest("key differs from the %s header", idempotencyKey)
		}
		r.Key = key
	}
	return r, q.err
}
