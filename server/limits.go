package server

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"parklock/reservation"
	"parklock/server/internal/admit"
)

const (
	limitsPollInterval = time.Second
	limitsPollTimeout  = 2 * time.Second
)

func (s *Server) followLimits(ctx context.Context) {
	failing := false
	every(ctx, limitsPollInterval, func() {
		err := s.refreshLimits(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			s.options.Logger.Warn("cannot read the limits; the last ones stay in force", "error", err)
		}
		failing = err != nil
	})
}

func (s *Server) refreshLimits(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, limitsPollTimeout)
	defer cancel()
	return s.admission.Refresh(ctx)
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
