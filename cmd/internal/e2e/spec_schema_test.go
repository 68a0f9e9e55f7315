package e2e

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// schemas checks JSON against the schemas in a served document. The documents
// allow unknown fields, as clients must; here every object is closed, so that a
// field which the document lacks is an error.
type schemas struct {
	t        *testing.T
	source   []byte
	root     object
	compiler *jsonschema.Compiler
	compiled map[string]*jsonschema.Schema
	// seen has the field names of all the JSON that has passed.
	seen map[string]bool
}

const documentURL = "urn:parklock:document"

func download(t *testing.T, url string) (status int, body []byte) {
	t.Helper()
	response, err := http.Get(url)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, body
}

func loadSchemas(t *testing.T, url string) *schemas {
	status, source := download(t, url)
	require.Equal(t, http.StatusOK, status)
	s := &schemas{
		t: t, source: source, compiler: jsonschema.NewCompiler(), compiled: map[string]*jsonschema.Schema{}, seen: map[string]bool{},
	}
	require.NoError(t, yaml.Unmarshal(source, &s.root))
	eachField(s.root, func(keyword string, value any) {
		switch inner, _ := value.(object); keyword {
		case "properties":
			for _, property := range inner {
				closeSchema(property)
			}
		case "items", "additionalProperties":
			closeSchema(value)
		}
	})
	s.compiler.AssertFormat()
	require.NoError(t, s.compiler.AddResource(documentURL, s.root))
	return s
}

// closeSchema is for the place where a schema is used: closing a named one
// would keep allOf from adding to it.
func closeSchema(schema any) any {
	if keywords, ok := schema.(object); ok {
		keywords["unevaluatedProperties"] = false
	}
	return schema
}

func eachField(value any, visit func(name string, value any)) {
	switch value := value.(type) {
	case object:
		for name, inner := range value {
			visit(name, inner)
			eachField(inner, visit)
		}
	case []any:
		for _, inner := range value {
			eachField(inner, visit)
		}
	}
}

// check takes a reference such as #/components/schemas/Lot.
func (s *schemas) check(reference string, encoded []byte) error {
	if s.compiled[reference] == nil {
		url := "urn:parklock:closed:" + strings.TrimPrefix(reference, "#")
		require.NoError(s.t, s.compiler.AddResource(url, closeSchema(object{"$ref": documentURL + reference})))
		schema, err := s.compiler.Compile(url)
		require.NoError(s.t, err)
		s.compiled[reference] = schema
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	if err := s.compiled[reference].Validate(value); err != nil {
		return err
	}
	eachField(value, func(name string, _ any) { s.seen[name] = true })
	return nil
}

// unseenFields finds the property names under a part of the document that no traffic had.
func (s *schemas) unseenFields(part any) (names []string) {
	eachField(part, func(keyword string, value any) {
		if keyword == "properties" {
			for name := range value.(object) {
				if !s.seen[name] {
					names = append(names, name)
				}
			}
		}
	})
	return names
}

// dig follows field names and list positions, and gives the zero T where they lead nowhere.
func dig[T any](value any, path ...any) T {
	for _, step := range path {
		switch container := value.(type) {
		case object:
			value = container[step.(string)]
		case []any:
			if value = nil; step.(int) < len(container) {
				value = container[step.(int)]
			}
		}
	}
	found, _ := value.(T)
	return found
}
