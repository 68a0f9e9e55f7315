package bench

import (
	"context"
	"fmt"
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"parklock/cmd/parkbench/internal/load"
)

var offeredRates = []int{500, 1000, 2000, 5000, 10_000, 20_000, 30_000}

// saturatedMS is a p99 past which a contestant is offered no more.
const saturatedMS = 200

func p99At(rate int) figure { return figure("at " + strconv.Itoa(rate) + "/s") }

func (b *bench) curve(ctx context.Context) error {
	rates := offeredRates
	if b.Smoke {
		rates = rates[:2]
	}
	t, err := b.compare(ctx, b.Runs, []contestant{onStack, onSQLite, lua, locks}, func(ctx context.Context, who contestant) (figures, error) {
		return b.withServer(ctx, who, b.size(usualSlots), func(s *server) (figures, error) { return s.climb(ctx, rates) })
	})
	if err != nil {
		return err
	}
	columns := make([]figure, len(rates))
	for i, rate := range rates {
		columns[i] = p99At(rate)
	}
	b.printf("p99 in ms. A row ends once it passes %d ms, or before the rate at which requests were shed.\n", saturatedMS)
	b.print(t, columns...)
	if b.Plot == "" {
		return nil
	}
	return drawCurves(t, b.Plot)
}

func (s *server) climb(ctx context.Context, rates []int) (figures, error) {
	crowd, err := s.warmCrowd(ctx, load.Plan{Drivers: s.bench.size(usualDrivers)}, rates[0])
	if err != nil {
		return nil, err
	}
	curve := figures{}
	for _, rate := range rates {
		f, err := s.pace(ctx, crowd, rate, s.bench.seconds(1.2))
		if err != nil || f[shed]+f[failed] > 0 {
			return curve, err
		}
		if curve[p99At(rate)] = f[p99]; f[p99] > saturatedMS {
			break
		}
	}
	return curve, nil
}

func drawCurves(t *table, file string) error {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = "Offered load (requests a second)", "p99 latency (ms)"
	p.X.Scale, p.Y.Scale = plot.LogScale{}, plot.LogScale{}
	p.X.Tick.Marker, p.Y.Tick.Marker = ticks(offeredRates), ticks([]int{1, 3, 10, 30, 100, 300, 1000, 3000})
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 450, 33_000, 1, 3000
	p.Legend.Top, p.Legend.Left = true, true
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{Y: 225}, color.Gray{Y: 225}
	p.Add(grid)

	// Told apart by shape too, and by readers who are colour-blind.
	inks := []color.RGBA{{0, 114, 178, 255}, {0, 158, 115, 255}, {230, 159, 0, 255}, {213, 94, 0, 255}}
	shapes := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.RingGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}}
	for i, who := range t.names {
		var points plotter.XYs
		for _, rate := range offeredRates {
			if latency := t.at(who, p99At(rate)); !math.IsNaN(latency) {
				points = append(points, plotter.XY{X: float64(rate), Y: latency})
			}
		}
		line, marks, err := plotter.NewLinePoints(points)
		if err != nil {
			return err
		}
		line.Color, line.Width = inks[i], vg.Points(1.5)
		marks.Color, marks.Shape, marks.Radius = inks[i], shapes[i], vg.Points(3.5)
		p.Add(line, marks)
		p.Legend.Add(string(who), line, marks)
	}
	return p.Save(8*vg.Inch, 4.5*vg.Inch, file)
}

func ticks(values []int) (marks plot.ConstantTicks) {
	for _, value := range values {
		marks = append(marks, plot.Tick{Value: float64(value), Label: fmt.Sprint(value)})
	}
	return marks
}
