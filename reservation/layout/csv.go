package layout

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"parklock/reservation"
)

const (
	maxTitleRows = 30
	maxColumns   = 256
	// maxHeadBytes bounds the search for the header, which reads once per separator.
	maxHeadBytes = 64 << 10
)

func (im *importer) readCSV(text string) error {
	separator, headerLine := findHeader(text[:min(len(text), maxHeadBytes)], im.options)
	t, err := readTable(text, separator, headerLine)
	if err != nil {
		return err
	}
	if err := im.skipFurniture(t); err != nil {
		return err
	}
	t.restoreWholeNumbers()
	c, err := im.chooseColumns(t)
	if err != nil {
		return err
	}
	for i := range t.rows {
		if t.rows[i].place, err = c.position(t.rows[i]); err != nil {
			return err
		}
	}
	im.noteBareRows(t)
	return im.takeSlots(t, c)
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// findHeader returns the separator and the line that give the likeliest header.
func findHeader(head string, o Options) (separator rune, line int) {
	separator, line = ',', 1
	var best []int
	for _, candidate := range ",;\t|" {
		reader := newReader(head, candidate)
		for rows := 0; rows <= maxTitleRows; {
			record, err := reader.Read()
			if errors.Is(err, io.EOF) {
				break
			}
			cells := filledCells(record)
			if err != nil || len(cells) == 0 {
				continue
			}
			rows++
			if score := headerScore(cells, o); slices.Compare(score, best) > 0 {
				best, separator = score, candidate
				line, _ = reader.FieldPos(0)
			}
		}
	}
	return separator, line
}

// headerScore ranks a row by the roles that it names, and then by its width.
func headerScore(cells map[int]string, o Options) []int {
	keys := map[string]bool{}
	for _, cell := range cells {
		keys[headerKey(cell)] = true
	}
	named := 0
	for _, r := range new(columns).roles(o, false) {
		if r.given != "" && keys[headerKey(r.given)] || slices.ContainsFunc(r.usual, func(name string) bool { return keys[name] }) {
			named++
		}
	}
	return []int{named, len(cells)}
}

func readTable(text string, separator rune, headerLine int) (*table, error) {
	lines := strings.SplitAfterN(text, "\n", headerLine)
	reader := newReader(lines[len(lines)-1], separator)
	t := &table{}
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return t, nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, refuse(`line %d has a stray or unclosed quote; put quotes round the whole cell, and write a quote inside it as ""`, headerLine-1+bad.StartLine)
		}
		line, _ := reader.FieldPos(0)
		if err := t.add(fmt.Sprintf("line %d", headerLine-1+line), record, separator); err != nil {
			return nil, err
		}
	}
}

// add takes the first record as the header, and the others as rows.
func (t *table) add(where string, record []string, separator rune) error {
	for len(record) > 0 && strings.TrimSpace(record[len(record)-1]) == "" {
		record = record[:len(record)-1]
	}
	if len(record) > maxColumns {
		return refuse("%s has over %d columns; delete those that the lot does not need", where, maxColumns)
	}
	cells := filledCells(record)
	switch {
	case len(cells) == 0:
	case t.headers == nil:
		for i := range record {
			t.headers = append(t.headers, cells[i])
		}
	case len(record) > len(t.headers):
		return refuse("%s has %.40q beyond the last column with a header; give that column a header, or put quotes round a cell that contains %q", where, record[len(record)-1], separator)
	case len(t.rows) > reservation.MaxSlots+maxTitleRows:
		return refuse("%s: a lot has at most %d slots; split the file into several lots", where, reservation.MaxSlots)
	default:
		t.rows = append(t.rows, row{where: where, cells: cells})
	}
	return nil
}

// forcedText matches ="007", which exporters write to keep a spreadsheet from making it 7.
var forcedText = regexp.MustCompile(`^="([^"]*)"$`)

func filledCells(record []string) map[int]string {
	cells := map[int]string{}
	for i, cell := range record {
		if cell = tidy(forcedText.ReplaceAllString(cell, "$1")); cell != "" {
			cells[i] = cell
		}
	}
	return cells
}
