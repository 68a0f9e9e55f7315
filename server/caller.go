package server

import (
	"context"
	"errors"
	"slices"
	"time"

	"parklock/reservation"
	"parklock/server/token"
)

// caller is who makes a request, and from where.
type caller struct {
	token.Claims        // zero without a token
	address      string // as the limits count it
	origin       string // by which the caller reaches this server
}

var (
	errNoToken      = reservation.Errorf(reservation.Unauthorized, "this needs a token")
	errTokenExpired = reservation.Errorf(reservation.Unauthorized, "the token has expired; send auth with a new one")
	errNoGuests     = reservation.Errorf(reservation.Forbidden, "this server takes no guests")
	errOtherLot     = reservation.Errorf(reservation.Forbidden, "the token's lots do not include this one")
)

func (s *Server) verify(ctx context.Context, bearer string) (token.Claims, error) {
	if bearer == "" {
		return token.Claims{}, errNoToken
	}
	claims, err := s.tokens.Verify(ctx, bearer)
	if errors.Is(err, token.ErrKeysUnavailable) { // or clients would throw a good token away
		return claims, &reservation.Error{Code: reservation.Unavailable, Message: err.Error(), RetryAfterMS: 5000}
	}
	if err != nil {
		return claims, reservation.Errorf(reservation.Unauthorized, "%.200v", err)
	}
	return claims, nil
}

// may checks the role and, unless lot is empty, the token's lots.
func (c *caller) may(now time.Time, lot string, roles ...token.Role) error {
	switch {
	case c.Subject == "":
		return errNoToken
	case !now.Before(c.Expires):
		return errTokenExpired
	case !slices.Contains(roles, c.Role):
		return reservation.Errorf(reservation.Forbidden, "this needs the role %s, not %s", roles[0], c.Role)
	case lot != "" && !c.Allows(lot):
		return errOtherLot
	}
	return nil
}
