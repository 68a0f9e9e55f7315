package layout

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"

	"parklock/reservation"
)

func (im *importer) readJSON(text string) error {
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		return refuse(`the file is a JSON list; wrap slots as {"name": "...", "slots": [...]}, or GeoJSON features as {"type": "FeatureCollection", "features": [...]}`)
	}
	var probe struct {
		Type            string
		Slots, Elements json.RawMessage
	}
	if err := unmarshal(text, &probe, false); err != nil {
		return err
	}
	switch {
	case strings.EqualFold(probe.Type, "FeatureCollection"), strings.EqualFold(probe.Type, "Feature"):
		return im.readGeoJSON(text)
	case probe.Slots != nil:
		return im.readLot(text)
	case probe.Elements != nil:
		return refuse("the file is Overpass JSON; export it as GeoJSON, and import that")
	default:
		return refuse(`the JSON is neither a lot, which has "slots", nor GeoJSON, which has "type": "FeatureCollection"`)
	}
}

// readLot replaces the whole lot, as a PUT does.
func (im *importer) readLot(text string) error {
	file := struct {
		*reservation.Config
		// These describe the lot that the file was saved from, which may be another.
		ID       json.RawMessage `json:"id"`
		Revision json.RawMessage `json:"revision"`
	}{Config: reservation.DefaultConfig()}
	file.Name = im.lot.Name
	if err := unmarshal(text, &file, true); err != nil {
		return err
	}
	*im.lot = *file.Config
	im.noteMisspeltFeature()
	return nil
}

// noteMisspeltFeature warns of "Accessible", which a lot takes for just another
// feature. A lot's own JSON is not corrected, because it must come back as it went.
func (im *importer) noteMisspeltFeature() {
	for _, slot := range im.lot.Slots {
		for _, feature := range slot.Features {
			if usual := featureWords[fold(feature)]; usual != "" && usual != feature {
				im.report.notef("Slot %.70q has the feature %.70q, which is kept as it is, and is not the same as %q.", slot.ID, feature, usual)
				return
			}
		}
	}
}

// unmarshal words encoding/json's errors for someone who has the file open.
func unmarshal(text string, into any, knownFieldsOnly bool) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber() // a long id must keep every digit
	if knownFieldsOnly {
		decoder.DisallowUnknownFields()
	}
	err := decoder.Decode(into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return refuse("line %d is not valid JSON: %v", lineAt(text, int(syntax.Offset)-1), syntax)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return refuse("line %d: %s must be %s, not this %.40s", lineAt(text, int(wrong.Offset)-1), strings.TrimPrefix(wrong.Field, "Config."), jsonKind(wrong.Type), wrong.Value)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return refuse("line %d: the JSON stops before its end; save or download the file again", lineAt(text, len(text)))
	}
	if err != nil {
		return refuse("the lot has an %.100s; correct or remove it", strings.TrimPrefix(err.Error(), "json: "))
	}
	if rest := strings.TrimLeft(text[decoder.InputOffset():], " \t\n"); rest != "" {
		return refuse("line %d: more follows the end of the JSON; a file holds one lot or one FeatureCollection", lineAt(text, len(text)-len(rest)))
	}
	return nil
}

func jsonKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text in quotes"
	case reflect.Int, reflect.Int64:
		return "a whole number"
	case reflect.Float64:
		return "a number"
	case reflect.Slice, reflect.Array:
		return "a list"
	default:
		return "an object"
	}
}
