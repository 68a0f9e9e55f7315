package tariff

import "time"

// Line is the price of one 24 hours of a stay, or of what is left of it.
type Line struct {
	Start  time.Time `json:"start"`
	End    time.Time `json:"end"`
	Amount int64     `json:"amount"`
	Capped bool      `json:"capped,omitempty"`
	Rates  []Rate    `json:"rates"`
}

// Rate is a run of charged minutes at one price.
type Rate struct {
	PerHour int64 `json:"per_hour"`
	Minutes int   `json:"minutes"`
}

// Pricer is a tariff made ready for one time zone.
type Pricer struct {
	tariff Tariff
	spans  []span
	zone   *time.Location
}

// In prepares the tariff for a lot in the zone.
func (t Tariff) In(zone *time.Location) (*Pricer, error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	p := &Pricer{tariff: t, zone: zone, spans: make([]span, len(t.Bands))}
	for i, band := range t.Bands {
		p.spans[i], _ = band.parse() // Validate has parsed it
	}
	return p, nil
}

// maxStay bounds the work, and the price, for a car whose exit was never seen.
const maxStay = 366 * 24 * time.Hour

// Price returns the price of the stay, and lines that add up to it. Steps and
// days are elapsed time, so a change of the clocks moves only the bands.
func (p *Pricer) Price(start, end time.Time) (int64, []Line) {
	stay := min(end.Sub(start), maxStay)
	lines := []Line{}
	if stay <= time.Duration(p.tariff.FreeMinutes)*time.Minute {
		return 0, lines
	}
	var total int64
	step := time.Duration(p.tariff.StepMinutes) * time.Minute
	for elapsed, dayStart := time.Duration(0), time.Duration(0); elapsed < stay; dayStart += 24 * time.Hour {
		dayEnd := min(dayStart+24*time.Hour, stay)
		line := Line{Start: start.Add(dayStart).UTC(), End: start.Add(dayEnd).UTC()}
		for ; elapsed < dayEnd; elapsed += step {
			line.charge(p.rateAt(start.Add(elapsed)), p.tariff.StepMinutes)
		}
		line.total(p.tariff.DailyCap)
		total += line.Amount
		lines = append(lines, line)
	}
	return total, lines
}

func (p *Pricer) rateAt(t time.Time) int64 {
	if len(p.spans) > 0 {
		local := t.In(p.zone)
		hour, minute, _ := local.Clock()
		day := local.Weekday()
		for _, s := range p.spans {
			if s.covers(day, hour*60+minute) {
				return s.perHour
			}
		}
	}
	return p.tariff.PerHour
}

func (l *Line) charge(perHour int64, minutes int) {
	if last := len(l.Rates) - 1; last >= 0 && l.Rates[last].PerHour == perHour {
		l.Rates[last].Minutes += minutes
		return
	}
	l.Rates = append(l.Rates, Rate{PerHour: perHour, Minutes: minutes})
}

// total sums exactly, rounds half up once, and then caps.
func (l *Line) total(dailyCap int64) {
	var sixtieths int64
	for _, rate := range l.Rates {
		sixtieths += rate.PerHour * int64(rate.Minutes)
	}
	l.Amount = (sixtieths + 30) / 60
	if dailyCap > 0 && l.Amount > dailyCap {
		l.Amount, l.Capped = dailyCap, true
	}
}
