// Package spec holds the machine-readable descriptions of the API. Each is
// served as one file, because many tools cannot follow a reference to another.
package spec

import (
	_ "embed" // the documents
	"strings"
)

// ContentType is the media type of both documents.
const ContentType = "application/yaml"

var (
	//go:embed openapi.yaml
	openAPI string
	//go:embed asyncapi.yaml
	asyncAPI string
	//go:embed schemas.yaml
	sharedSchemas string
	//go:embed http_schemas.yaml
	httpSchemas string
)

// OpenAPI describes the HTTP routes.
func OpenAPI() []byte { return withSchemas(openAPI, sharedSchemas+"\n"+httpSchemas) }

// AsyncAPI describes the WebSocket.
func AsyncAPI() []byte { return withSchemas(asyncAPI, sharedSchemas) }

// withSchemas completes a document whose last section is components.
func withSchemas(document, schemas string) []byte {
	const indent = "\n    "
	return []byte(document + "\n  schemas:" + indent + strings.ReplaceAll(strings.TrimSpace(schemas), "\n", indent) + "\n")
}
