package server

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"

	"parklock/reservation"
	"parklock/reservation/layout"
	"parklock/reservation/tariff"
)

const (
	maxDescriptions = 256
	// configTimeout is how long a page waits for SQL before it gets the hub's copy of a lot.
	configTimeout = 2 * time.Second
	// mirrorTimeout bounds the wait for a changed lot to come back from the node that owns it.
	mirrorTimeout = 2 * time.Second
)

// description is a lot as GET gives it and PUT takes it.
type description struct {
	ID       string `json:"id"`
	Revision int64  `json:"revision"`
	*reservation.Config
}

// descriptions keeps the busiest lots encoded, since every page starts by fetching one.
type descriptions struct {
	byLot *lru.Cache[string, encodedLot]
}

type encodedLot struct {
	revision int64
	document func() (*document, error)
}

func newDescriptions() *descriptions {
	byLot, _ := lru.New[string, encodedLot](maxDescriptions) // it fails only for a size below 1
	return &descriptions{byLot}
}

func (all *descriptions) encode(d description) (*document, error) {
	lot, cached := all.byLot.Get(d.ID)
	if !cached || lot.revision != d.Revision {
		lot = encodedLot{d.Revision, sync.OnceValues(func() (*document, error) {
			body, err := json.Marshal(d)
			return newDocument(echo.MIMEApplicationJSON, "no-cache", body), err
		})}
		all.byLot.Add(d.ID, lot)
	}
	return lot.document()
}

// stored reads the route's lot from SQL. Its Config is nil if there is no such lot.
func (s *Server) stored(ctx context.Context, lot string) (description, error) {
	config, revision, err := s.options.Records.Config(ctx, lot)
	if err != nil && reservation.AsError(err).Code == reservation.NotFound {
		return description{ID: lot}, reservation.CheckLotID(lot)
	}
	return description{lot, revision, config}, err
}

// getLot prefers SQL, which has a change made on another node before the hub does.
func (s *Server) getLot(c echo.Context) error {
	ctx, d := c.Request().Context(), description{ID: c.Param("lot")}
	known, heard := s.options.Hub.Lot(d.ID)
	if heard {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, configTimeout)
		defer cancel()
	}
	err := s.lookups.Acquire(ctx, 1)
	if err == nil {
		d.Config, d.Revision, err = s.options.Records.Config(ctx, d.ID)
		s.lookups.Release(1)
	}
	if err != nil {
		if !heard {
			return err
		}
		d.Config, d.Revision = known.Config, known.Revision
	}
	encoded, err := s.descriptions.encode(d)
	if err != nil {
		return err
	}
	return encoded.serve(c)
}

func (s *Server) putLot(c echo.Context) error {
	q, next := queryOf(c), description{Config: reservation.DefaultConfig()}
	change := reservation.Configure{Config: next.Config, Preview: q.flag("dry_run"), IfRevision: int64(q.count("if_revision"))}
	if q.err != nil {
		return q.err
	}
	if err := readJSON(c, maxLotBytes, &next, strict, atMost[reservation.Slot](reservation.MaxSlots, "slots")); err != nil {
		return err
	}
	current, err := s.stored(c.Request().Context(), c.Param("lot"))
	if err != nil {
		return err
	}
	if current.Config == nil && change.IfRevision != 0 {
		return reservation.Errorf(reservation.WrongState, "if_revision is set, but the lot does not exist")
	}
	saved, err := s.configure(c, current, change)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, saved)
}

func (s *Server) importSlots(c echo.Context) error {
	q := queryOf(c)
	preview := q.flag("dry_run")
	if q.err != nil {
		return q.err
	}
	options, err := layout.OptionsFromQuery(q.Values)
	if err != nil {
		return err
	}
	file, err := readBody(c, maxLotBytes)
	if err != nil {
		return err
	}
	current, err := s.stored(c.Request().Context(), c.Param("lot"))
	if err != nil {
		return err
	}
	config, report, err := layout.Import(file, current.Config, current.ID, options)
	if err != nil {
		return err
	}
	// A new lot starts at revision 1, unless someone else has made it meanwhile.
	change := reservation.Configure{Config: config, Preview: preview, IfRevision: max(current.Revision, 1)}
	if _, err := s.configure(c, current, change); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		layout.Report
		Created bool `json:"created"`
		DryRun  bool `json:"dry_run"`
	}{report, current.Config == nil, preview})
}

// configure creates the lot if need be, and returns it as it is afterwards, or would be.
func (s *Server) configure(c echo.Context, current description, change reservation.Configure) (description, error) {
	ctx, preview := c.Request().Context(), description{current.ID, current.Revision, change.Config}
	if err := change.Config.Validate(); err != nil || current.Config == nil && change.Preview {
		return preview, err
	}
	if !change.Preview {
		// Also for a stored lot: an earlier attempt may have stored it and then failed to open it.
		if err := s.options.Router.Create(ctx, current.ID, change.Config); err != nil {
			return preview, err
		}
	}
	change.Operator = callerOf(c).Subject
	if _, err := s.ask(c, change); err != nil || change.Preview {
		return preview, err
	}
	saved, err := s.stored(ctx, current.ID)
	if err == nil {
		s.awaitMirror(saved)
	}
	return saved, err
}

// awaitMirror lets whoever changed a lot see the change in this node's next answer.
func (s *Server) awaitMirror(d description) {
	for deadline := time.Now().Add(mirrorTimeout); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if lot, _ := s.options.Hub.Lot(d.ID); lot.Revision >= d.Revision {
			return
		}
	}
}

func (s *Server) previewTariff(c echo.Context) error {
	body := struct {
		Tariff  tariff.Tariff    `json:"tariff"`
		Minutes int              `json:"minutes"`
		Start   reservation.Time `json:"start"`
	}{Tariff: reservation.DefaultConfig().Tariff}
	if err := readJSON(c, maxBodyBytes, &body, strict); err != nil {
		return err
	}
	if body.Minutes < 1 || body.Minutes > reservation.MaxStayMinutes {
		return badRequest("minutes must be 1 to %d", reservation.MaxStayMinutes)
	}
	if body.Start == 0 {
		body.Start = s.now()
	}
	if year := body.Start.UTC().Year(); year < minYear || year > maxYear {
		return badRequest("start must be in the years %d to %d", minYear, maxYear)
	}
	config, zone, err := s.locale(c)
	if err != nil {
		return err
	}
	pricer, err := body.Tariff.In(zone)
	if err != nil {
		return badRequest("tariff.%v", err)
	}
	start := body.Start.UTC()
	amount, lines := pricer.Price(start, start.Add(time.Duration(body.Minutes)*time.Minute))
	return c.JSON(http.StatusOK, reservation.Price{Amount: amount, Currency: config.Currency, Lines: lines})
}

// locale returns the route's lot and its time zone.
func (s *Server) locale(c echo.Context) (*reservation.Config, *time.Location, error) {
	config, _, err := s.options.Records.Config(c.Request().Context(), c.Param("lot"))
	if err != nil {
		return nil, nil, err
	}
	zone, err := time.LoadLocation(config.Timezone)
	return config, zone, err
}
