package reservation

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
)

// The limits of a lot and of a stay.
const (
	MaxSlots       = 50_000
	MaxStayMinutes = 30 * 24 * 60

	maxDaysAhead       = 90
	maxLevels          = 256
	maxZones           = 1024
	maxFeatures        = 64
	maxFeaturesPerSlot = 8
	maxOutlineCorners  = 32
	maxEntrances       = 256
	maxPlanMetres      = 100_000

	maxNameChars  = 64 // slot ids, labels, levels, zones and features
	maxPlateChars = 32
	maxTextChars  = 200
	maxKeyBytes   = 128
	maxIDBytes    = 100
	// maxSubjectBytes bounds the name of a driver or an operator.
	maxSubjectBytes = 255
)

var lotID = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,62}$`)

// CheckLotID refuses an id that no lot can have.
func CheckLotID(id string) error {
	if !lotID.MatchString(id) {
		return Errorf(BadRequest, "lot id %.64q must be 1 to 63 of a-z, 0-9 and -, and not start with -", id)
	}
	return nil
}

// Validate returns a BadRequest *Error that names the first wrong field.
func (c *Config) Validate() error {
	if c == nil {
		return Errorf(BadRequest, "the lot is missing")
	}
	return cmp.Or(
		checkText("name", c.Name, 1, maxTextChars),
		checkRange("hold_seconds", c.HoldSeconds, 1, 24*60*60),
		checkRange("pay_grace_seconds", c.PayGraceSeconds, 0, 24*60*60),
		checkRange("max_holds_per_driver", c.MaxHoldsPerDriver, 0, 1_000_000),
		checkRange("guest_share_percent", c.GuestSharePercent, 0, 100),
		checkRange("early_arrival_minutes", c.EarlyArrivalMinutes, 0, 24*60),
		checkRange("no_show_minutes", c.NoShowMinutes, 0, MaxStayMinutes),
		checkRange("exit_grace_minutes", c.ExitGraceMinutes, 0, 24*60),
		checkRange("walk_in_minutes", c.WalkInMinutes, 0, 24*60),
		checkRange("plate_days", c.PlateDays, 1, 3650),
		checkRange("cancellation.full_refund_minutes_before", c.Cancellation.FullRefundMinutesBefore, 0, maxDaysAhead*24*60),
		checkRange("cancellation.late_refund_percent", c.Cancellation.LateRefundPercent, 0, 100),
		c.checkMoney(),
		c.checkPlace(),
		c.checkSlots(),
	)
}

func (c *Config) checkMoney() error {
	if unit, err := currency.ParseISO(c.Currency); err != nil || unit.String() != c.Currency {
		return Errorf(BadRequest, "currency %.16q must be an ISO 4217 code in capitals, such as USD", c.Currency)
	}
	if err := c.Tariff.Validate(); err != nil {
		return Errorf(BadRequest, "tariff.%v", err)
	}
	return nil
}

func (c *Config) checkPlace() error {
	// "Local" and "" load, but would make prices depend on the node.
	if _, err := time.LoadLocation(c.Timezone); err != nil || c.Timezone == "" || c.Timezone == "Local" {
		return Errorf(BadRequest, "timezone %.64q must be an IANA zone, such as Europe/Berlin", c.Timezone)
	}
	if at := c.Location; at != nil && !(within(at.Lat, 90) && within(at.Lon, 180)) {
		return Errorf(BadRequest, "location must have lat within ±90 and lon within ±180")
	}
	if len(c.Entrances) > maxEntrances {
		return Errorf(BadRequest, "entrances must be at most %d", maxEntrances)
	}
	for _, entrance := range c.Entrances {
		if err := cmp.Or(checkText("entrances[].level", entrance.Level, 0, maxNameChars), checkPoints("entrances[].at", entrance.At)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) checkSlots() error {
	if len(c.Slots) < 1 || len(c.Slots) > MaxSlots {
		return Errorf(BadRequest, "slots must list 1 to %d slots, not %d", MaxSlots, len(c.Slots))
	}
	ids := make(map[string]int, len(c.Slots))
	levels, zones, features := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for i, slot := range c.Slots {
		if err := slot.Validate(); err != nil {
			return Errorf(BadRequest, "slots[%d].%s", i, AsError(err).Message)
		}
		if first, seen := ids[slot.ID]; seen {
			return Errorf(BadRequest, "slots[%d].id %q repeats slots[%d]", i, slot.ID, first)
		}
		ids[slot.ID], levels[slot.Level], zones[slot.Zone] = i, true, true
		for _, feature := range slot.Features {
			features[feature] = true
		}
	}
	return cmp.Or(
		checkRange("the number of levels", len(levels), 0, maxLevels),
		checkRange("the number of zones", len(zones), 0, maxZones),
		checkRange("the number of different features", len(features), 0, maxFeatures),
	)
}

// Validate returns a BadRequest *Error that names the first wrong field.
func (s Slot) Validate() error {
	if n := len(s.Outline); n != 0 && (n < 3 || n > maxOutlineCorners) {
		return Errorf(BadRequest, "outline must have 3 to %d corners", maxOutlineCorners)
	}
	if s.At != nil {
		if err := checkPoints("at", *s.At); err != nil {
			return err
		}
	}
	return cmp.Or(
		checkText("id", s.ID, 1, maxNameChars),
		checkText("label", s.Label, 0, maxNameChars),
		Wish{Features: s.Features, Zone: s.Zone, Level: s.Level}.check(),
		checkPoints("outline", s.Outline...),
	)
}

func (w Wish) check() error {
	if len(w.Features) > maxFeaturesPerSlot {
		return Errorf(BadRequest, "features must be at most %d", maxFeaturesPerSlot)
	}
	for i, feature := range w.Features {
		if err := checkText("features[]", feature, 1, maxNameChars); err != nil {
			return err
		}
		if slices.Contains(w.Features[:i], feature) {
			return Errorf(BadRequest, "features lists %q twice", feature)
		}
	}
	return cmp.Or(checkText("zone", w.Zone, 0, maxNameChars), checkText("level", w.Level, 0, maxNameChars))
}

func checkPoints(field string, points ...Point) error {
	for _, p := range points {
		if !within(p[0], maxPlanMetres) || !within(p[1], maxPlanMetres) {
			return Errorf(BadRequest, "%s must be within %d metres of the plan's origin", field, maxPlanMetres)
		}
	}
	return nil
}

// within is false for NaN.
func within(value, limit float64) bool { return math.Abs(value) <= limit }

func checkRange(field string, value, low, high int) error {
	if value < low || value > high {
		return Errorf(BadRequest, "%s must be %d to %d, not %d", field, low, high, value)
	}
	return nil
}

func checkText(field, text string, minChars, maxChars int) error {
	n := utf8.RuneCountInString(text)
	if n < minChars || n > maxChars || !utf8.ValidString(text) || strings.ContainsFunc(text, unprintable) {
		size := fmt.Sprintf("%d to %d", minChars, maxChars)
		if minChars == 0 {
			size = fmt.Sprintf("at most %d", maxChars)
		}
		return Errorf(BadRequest, "%s must be %s printable characters", field, size)
	}
	return nil
}

// unprintable spares the joiners, without which Persian and Indic names are misspelt.
func unprintable(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) }

func checkBytes(field, text string, maxBytes int) error {
	if text == "" || len(text) > maxBytes {
		return Errorf(BadRequest, "%s must be 1 to %d bytes", field, maxBytes)
	}
	return nil
}
