package layout

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"parklock/reservation"
)

// geoObject is a FeatureCollection or a Feature. orb/geojson would round long
// ids, and would not say which feature is wrong.
type geoObject struct {
	Type string
	CRS  struct {
		Properties struct{ Name, Code any }
	}
	Features []geoObject

	ID         any
	Properties any
	Geometry   *geometry
}

const convertAdvice = "convert it to WGS 84 with `ogr2ogr %s-t_srs EPSG:4326 converted.geojson FILE`, or in QGIS with Export > Save Features As and the CRS EPSG:4326"

var (
	epsgCode = regexp.MustCompile(`(?i)^(?:.*EPSG.*[:/])?(\d+)$`)
	// degreeSystems are within a few metres of WGS 84, and as true to shape: itself,
	// ETRS89, NAD83, GDA94, GDA2020 and CGCS2000.
	degreeSystems = regexp.MustCompile(`(?i)^(EPSG:(4326|4979|4258|4269|4283|7844|4490)|.*CRS:?84h?|WGS ?84|)$`)
)

func (im *importer) readGeoJSON(text string) error {
	var file geoObject
	if err := unmarshal(text, &file, false); err != nil {
		return err
	}
	system := epsgCode.ReplaceAllString(cmp.Or(cellText(file.CRS.Properties.Name), cellText(file.CRS.Properties.Code)), "EPSG:$1")
	if !degreeSystems.MatchString(system) {
		return refuse("the file's coordinate system is %.64s, not longitude and latitude; "+convertAdvice, system, "")
	}
	if strings.EqualFold(file.Type, "Feature") {
		file.Features = []geoObject{file}
	}

	t := &table{isMap: true}
	columnOf := map[string]int{}
	var featureIDs []string
	for i, feature := range file.Features {
		r := row{where: fmt.Sprintf("feature %d", i+1), cells: map[int]string{}}
		properties := feature.cells()
		notBay, err := feature.Geometry.read(&r)
		if err != nil {
			return err
		}
		if reason := cmp.Or(taggedAsOther(properties), notBay); reason != "" {
			if err := im.report.skip(r.where, reason); err != nil {
				return err
			}
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			if _, seen := columnOf[name]; !seen {
				columnOf[name], t.headers = len(t.headers), append(t.headers, name)
			}
			if properties[name] != "" {
				r.cells[columnOf[name]] = properties[name]
			}
		}
		if len(t.headers) > maxColumns || len(t.rows) == reservation.MaxSlots {
			return refuse("%s: a file has at most %d bays and %d different properties; export fewer", r.where, reservation.MaxSlots, maxColumns)
		}
		t.rows, featureIDs = append(t.rows, r), append(featureIDs, cellText(feature.ID))
	}
	t.addFeatureIDs(featureIDs)
	c, err := im.chooseColumns(t)
	if err != nil {
		return err
	}
	if err := im.skipEmpty(t, c); err != nil {
		return err
	}
	return im.takeSlots(t, c)
}

// addFeatureIDs makes a column of the features' own ids, unless a property is
// better. Many exporters just count the features there, so a count gives way to
// a bay number too.
func (t *table) addFeatureIDs(ids []string) {
	better := idNames
	if slices.ContainsFunc(ids, func(id string) bool { _, err := strconv.ParseInt(id, 10, 24); return id != "" && err != nil }) {
		better = keyNames
	}
	if cmp.Or(ids...) == "" || slices.ContainsFunc(t.headers, func(header string) bool { return slices.Contains(better, headerKey(header)) }) {
		return
	}
	for i, id := range ids {
		if id != "" {
			t.rows[i].cells[len(t.headers)] = id
		}
	}
	t.headers = append(t.headers, "id")
}

// skipEmpty drops the features that nothing identifies.
func (im *importer) skipEmpty(t *table, c *columns) error {
	bays := t.rows[:0]
	for _, r := range t.rows {
		if r.place != nil || r.cells[c.id] != "" {
			bays = append(bays, r)
		} else if err := im.report.skip(r.where, "it has neither a shape nor an id"); err != nil {
			return err
		}
	}
	t.rows = bays
	return nil
}

// cells returns the properties as text, with OpenStreetMap's nested tags among them.
func (g geoObject) cells() map[string]string {
	cells := map[string]string{}
	properties, _ := g.Properties.(map[string]any)
	tags, nested := properties["tags"].(map[string]any)
	for name, value := range tags {
		cells[name] = cellText(value)
	}
	for name, value := range properties {
		if name != "tags" || !nested {
			cells[name] = cmp.Or(cellText(value), cells[name])
		}
	}
	// Beside nested tags, "type" says way or node.
	if nested && slices.Contains([]string{"node", "way", "relation"}, cells["type"]) {
		delete(cells, "type")
	}
	return cells
}

var wholeNumber = regexp.MustCompile(`^(-?\d+)[.,]00?$`)

func cellText(value any) string {
	switch value := value.(type) {
	case string:
		return tidy(value)
	case json.Number:
		return wholeNumber.ReplaceAllString(value.String(), "$1")
	case bool:
		return strconv.FormatBool(value)
	case map[string]any: // such as a restriction: {"type": "CHARGING", "hours": "24/7"}
		return cellText(value["type"])
	case []any:
		var entries []string
		for _, entry := range value {
			entries = append(entries, cellText(entry))
		}
		return strings.Join(entries, ";")
	default:
		return ""
	}
}

// taggedAsOther says why OpenStreetMap's tags rule out a single bay, if they do.
func taggedAsOther(tags map[string]string) string {
	if amenity := tags["amenity"]; amenity != "" && amenity != "parking_space" {
		return fmt.Sprintf("its amenity is %.40q, not parking_space", amenity)
	}
	if capacity, err := strconv.Atoi(tags["capacity"]); err == nil && capacity > 1 {
		return fmt.Sprintf("its capacity is %d; draw each bay by itself", capacity)
	}
	return ""
}
