package server

import (
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"parklock/server/internal/admit"
	"parklock/server/internal/spec"
	"parklock/server/token"
)

// routes is the whole HTTP API. A route without limited or staff, and that is
// no op, is never refused for load.
func (s *Server) routes(pages *pages) http.Handler {
	e := echo.New()
	e.HTTPErrorHandler = func(error, echo.Context) {} // conclude has answered
	e.Use(s.conclude, s.edge.cors)

	var (
		read     = []string{http.MethodGet, http.MethodHead}
		gzip     = middleware.GzipWithConfig(middleware.GzipConfig{MinLength: minGzipBytes, Level: 1})
		public   = s.limited(publicRules)
		byIP     = s.limited(admit.Address) // for the steps that lead to a payment
		gate     = s.staff(token.Gate, token.Operator)
		operator = s.staff(token.Operator)
	)

	e.Match(read, "/healthz", s.health)
	e.Match(read, "/readyz", s.readiness)
	e.Any("/v1/payments/*", echo.WrapHandler(s.options.Payments.Handler()))
	if s.options.Internal != nil {
		e.Any("/internal/*", echo.WrapHandler(s.options.Internal), untimed)
	}

	e.Match(read, "/", pages.page("index.html"), byIP)
	e.Match(read, "/kiosk/:lot", pages.page("kiosk.html"), byIP)
	e.Match(read, "/exit/:lot", pages.page("exit.html"), byIP)
	e.Match(read, "/console", pages.page("console.html"), byIP)
	for name := range pages.files {
		e.Match(read, "/"+name, pages.page(name), byIP)
	}

	e.GET("/v1/ws", s.openSocket, byIP)
	e.GET("/v1/info", s.info, anyOrigin, byIP)
	e.GET("/v1/openapi.yaml", newDocument(spec.ContentType, "no-cache", spec.OpenAPI()).serve, anyOrigin, byIP)
	e.GET("/v1/asyncapi.yaml", newDocument(spec.ContentType, "no-cache", spec.AsyncAPI()).serve, anyOrigin, byIP)
	e.POST("/v1/guests", s.admitGuest, byIP)
	e.GET("/v1/lots", s.listLots, anyOrigin, public, gzip)

	const lot = "/v1/lots/:lot"
	e.GET(lot, s.getLot, anyOrigin, public, timed)
	e.GET(lot+"/availability", s.availability, anyOrigin, public, timed, gzip)
	e.GET(lot+"/counts", s.counts, anyOrigin, public, timed)
	e.GET(lot+"/events", s.streamEvents, anyOrigin, public)
	e.GET(lot+"/quote", s.serveOp("quote"), anyOrigin, timed)
	e.POST(lot+"/bill", s.bill, byIP, timed)

	e.POST(lot+"/holds", s.serveOp("hold"), timed)
	e.POST(lot+"/waitlist", s.serveOp("wait"), timed)
	e.GET("/v1/reservations", s.serveOp("reservations"), timed)
	e.POST("/v1/reservations/:id/pay", s.serveOp("pay"), timed)
	e.POST("/v1/reservations/:id/cancel", s.serveOp("cancel"), timed)
	e.POST("/v1/reservations/:id/extend", s.serveOp("extend"), timed)
	e.POST("/v1/reservations/:id/blocked", s.serveOp("blocked"), timed)
	e.GET("/v1/reservations/:id/cancel-quote", s.serveOp("cancel_quote"), timed)

	e.POST(lot+"/gate", s.gate, gate, timed)
	e.POST(lot+"/sensors", s.sensors, gate, timed)

	e.PUT(lot, s.putLot, operator, patient)
	e.POST(lot+"/import", s.importSlots, operator, patient)
	e.POST(lot+"/tariff-preview", s.previewTariff, operator, timed)
	e.GET(lot+"/reservations", s.searchReservations, operator, timed, gzip)
	e.GET(lot+"/reservations.csv", s.exportReservations, operator, gzip)
	e.POST(lot+"/reservations/:id/move", s.move, operator, final, timed)
	e.POST(lot+"/reservations/:id/cancel", s.cancelForDriver, operator, final, timed)
	e.POST(lot+"/reservations/:id/refund", s.refund, operator, final, timed)
	e.POST(lot+"/reservations/:id/gone", s.markGone, operator, final, timed)
	e.GET(lot+"/closures", s.listClosures, operator, timed)
	e.PUT(lot+"/closures/:id", s.putClosure, operator, timed)
	e.DELETE(lot+"/closures/:id", s.deleteClosure, operator, final, timed)
	e.GET(lot+"/compensations", s.compensations, operator, timed, gzip)
	e.GET(lot+"/actions", s.actions, operator, timed, gzip)
	e.GET(lot+"/occupancy", s.occupancy, operator, timed)
	e.GET(lot+"/report", s.report, operator, timed)
	e.GET(lot+"/payment-problems", s.paymentProblems, operator, timed)
	e.POST(lot+"/refunds/:id/retry", s.retryRefund, operator, final, timed)
	e.POST(lot+"/refunds/:id/settle", s.settleRefund, operator, final, timed)
	e.GET("/v1/limits", s.getLimits, operator)
	e.PUT("/v1/limits", s.putLimits, operator, final, timed)
	return e
}
