package server

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"parklock/reservation"
)

const (
	// maxBodyBytes is for a request that could also be a frame.
	maxBodyBytes = maxFrameBytes
	// maxListBytes is for a batch of readings, or a closure's slots.
	maxListBytes = 16 << 20
	// maxLotBytes has room for 50,000 slots with outlines, written with indentation.
	maxLotBytes = 128 << 20

	defaultPageRows = 100
	maxPageRows     = 1000
)

func readBody(c echo.Context, limit int64) ([]byte, error) {
	r := c.Request()
	if r.ContentLength <= limit {
		body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, r.Body, limit))
		if err == nil {
			return body, nil
		}
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); !tooLarge {
			return nil, badRequest("the body did not arrive whole")
		}
	}
	return nil, &statusError{http.StatusRequestEntityTooLarge, badRequest("the body must be at most %d KiB", limit>>10)}
}

// readJSON leaves target as it is if the body is empty.
func readJSON(c echo.Context, limit int64, target any, options ...json.Options) error {
	body, err := readBody(c, limit)
	if err != nil || len(body) == 0 {
		return err
	}
	return decode(bytes.TrimPrefix(body, []byte("\ufeff")), target, options...)
}

// pathID is the route's :id. Echo decodes it only if the path has the usual escaping.
func pathID(c echo.Context) string {
	id := c.Param("id")
	if c.Request().URL.RawPath != "" {
		id, _ = url.PathUnescape(id) // net/http has refused a bad escape
	}
	return id
}

// query reads typed parameters, and keeps the first fault.
type query struct {
	url.Values
	err error
}

func queryOf(c echo.Context) *query { return &query{Values: c.QueryParams()} }

func (q *query) parse(name, form string, parse func(string) error) {
	if text := q.Get(name); text != "" && q.err == nil && parse(text) != nil {
		q.err = badRequest("%s must be %s, not %.40q", name, form, text)
	}
}

// count is 0 only if the parameter is absent.
func (q *query) count(name string) (n int) {
	q.parse(name, "a positive integer", func(text string) (err error) {
		if n, err = strconv.Atoi(text); n < 1 {
			return strconv.ErrRange
		}
		return err
	})
	return n
}

// flag takes a bare ?name as true, so that a dry run is never taken for a real one.
func (q *query) flag(name string) bool {
	set := q.Has(name)
	q.parse(name, "true or false", func(text string) (err error) {
		set, err = strconv.ParseBool(text)
		return err
	})
	return set
}

func (q *query) time(name string) (t reservation.Time) {
	q.parse(name, timeForm+" (write + as %2B)", func(text string) error { return t.UnmarshalText([]byte(text)) })
	return t
}

func (q *query) page() reservation.Page {
	page := reservation.Page{Cursor: q.Get("cursor"), Limit: defaultPageRows}
	if limit := q.count("limit"); limit > maxPageRows {
		q.err = badRequest("limit must be 1 to %d", maxPageRows)
	} else if limit > 0 {
		page.Limit = limit
	}
	return page
}
