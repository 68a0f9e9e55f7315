package server

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"parklock/server/internal/admit"
	"parklock/server/token"
)

// What a request's handlers leave in its echo.Context.
const (
	callerKey  = "caller"
	opKey      = "op"      // its name in the metrics, if not its route
	outcomeKey = "outcome" // an error that has been answered already
)

func callerOf(c echo.Context) *caller { return c.Get(callerKey).(*caller) }

// limited admits anyone, by the rules.
func (s *Server) limited(rules admit.Rules) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			who := s.edge.caller(c.Request())
			if err := s.admission.Request(rules, "", who.address, s.options.Now()); err != nil {
				return err
			}
			c.Set(callerKey, who)
			return next(c)
		}
	}
}

// staff admits the roles, within their token's lots. No limit applies to them:
// a barrier must open in a rush, and an operator must be able to undo a limit.
func (s *Server) staff(roles ...token.Role) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			who, err := s.identify(c.Request())
			if err != nil {
				return err
			}
			if err := who.may(s.options.Now(), c.Param("lot"), roles...); err != nil {
				return err
			}
			c.Set(callerKey, who)
			return next(c)
		}
	}
}

// identify requires a token. A bad one counts against its address.
func (s *Server) identify(r *http.Request) (*caller, error) {
	who := s.edge.caller(r)
	var err error
	if who.Claims, err = s.verify(r.Context(), bearerOf(r)); err != nil {
		return nil, cmp.Or(s.admission.Request(admit.Address, "", who.address, s.options.Now()), err)
	}
	return who, nil
}

func bearerOf(r *http.Request) string {
	scheme, bearer, _ := strings.Cut(r.Header.Get(echo.HeaderAuthorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(bearer)
}

// final refuses a dry run on a route that has none, where it would be a real one.
func final(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if c.QueryParams().Has("dry_run") {
			return badRequest("this route has no dry_run")
		}
		return next(c)
	}
}
