package server

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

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
