package layout

import (
	"fmt"
	"regexp"
	"strings"
)

var totalWord = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?|sum|合计|总计|小计|合計|總計)($|[ :：])`)

// skipFurniture drops the rows that a sheet has for its readers.
func (im *importer) skipFurniture(t *table) error {
	bays := t.rows[:0]
	for _, r := range t.rows {
		first := 0
		for r.cells[first] == "" {
			first++
		}
		var err error
		switch {
		case t.repeatsHeader(r):
			err = im.report.skip(r.where, "it repeats the header")
		case totalWord.MatchString(r.cells[first]):
			err = im.report.skip(r.where, "it is a total")
		case len(r.cells) == 1 && (fold(r.cells[first]) == "" || len(t.headers) > 1 && isProse(r.cells[first])):
			err = im.report.skip(r.where, fmt.Sprintf("%.40q is a remark", r.cells[first]))
		default:
			bays = append(bays, r)
		}
		if err != nil {
			return err
		}
	}
	t.rows = bays
	return nil
}

func (t *table) repeatsHeader(r row) bool {
	for i, header := range t.headers {
		if !strings.EqualFold(r.cells[i], header) {
			return false
		}
	}
	return true
}

// isProse tells "Source: survey of May" from a bay such as "Visitor bay 12".
func isProse(cell string) bool {
	return strings.Count(cell, " ") >= 3 || strings.HasPrefix(cell, "# ") || strings.Contains(cell, ": ") || strings.Contains(cell, "：")
}

// noteBareRows points out what may be headings between the bays, such as "Level 2".
func (im *importer) noteBareRows(t *table) {
	var bare []string
	for _, r := range t.rows {
		if len(r.cells) == 1 {
			bare = append(bare, r.where)
		}
	}
	if len(bare) > 0 && 2*len(bare) < len(t.rows) {
		im.report.notef("Rows with nothing but an id: %d, first on %s. Delete any that is a heading, not a bay.", len(bare), bare[0])
	}
}

// restoreWholeNumbers undoes a decimal format on a column, which would make
// level 2 into another level, "2.0". One cell such as "2.1" keeps the column as it is.
func (t *table) restoreWholeNumbers() {
	for column := range t.headers {
		if t.anyCell(column, func(cell string) bool { return !wholeNumber.MatchString(cell) }) {
			continue
		}
		for _, r := range t.rows {
			if cell, ok := r.cells[column]; ok {
				r.cells[column] = wholeNumber.ReplaceAllString(cell, "$1")
			}
		}
	}
}
