package e2e

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/gorillamux"
	"github.com/stretchr/testify/require"
)

const jsonType = "application/json"

// referee judges HTTP traffic by the OpenAPI document that the server gives.
type referee struct {
	*schemas
	api    *openapi3.T
	router routers.Router
	// played has "operationId status" of every exchange.
	played map[string]bool
}

func newReferee(s *site) *referee {
	r := &referee{schemas: loadSchemas(s.t, s.url+"/v1/openapi.yaml"), played: map[string]bool{}}
	var err error
	r.api, err = openapi3.NewLoader().LoadFromData(r.source)
	require.NoError(s.t, err)
	r.router, err = gorillamux.NewRouter(r.api)
	require.NoError(s.t, err)
	return r
}

func (r *referee) input(request *http.Request) *openapi3filter.RequestValidationInput {
	route, parameters, err := r.router.FindRoute(request)
	require.NoError(r.t, err, "%s %s", request.Method, request.URL)
	return &openapi3filter.RequestValidationInput{Request: request, Route: route, PathParams: parameters, Options: &openapi3filter.Options{
		IncludeResponseStatus: true, RejectWhenRequestBodyNotSpecified: true, SkipSettingDefaults: true,
		AuthenticationFunc: func(context.Context, *openapi3filter.AuthenticationInput) error {
			if request.Header.Get("Authorization") == "" {
				return errors.New("no token")
			}
			return nil
		},
	}}
}

func operationOf(route *routers.Route) string {
	return "#/paths/" + strings.ReplaceAll(route.Path, "/", "~1") + "/" + strings.ToLower(route.Method)
}

const jsonSchema = "/content/application~1json/schema"

func (r *referee) checkRequest(request *http.Request, body []byte) error {
	input := r.input(request)
	if err := openapi3filter.ValidateRequest(request.Context(), input); err != nil {
		return err
	}
	for name := range request.URL.Query() {
		if input.Route.Operation.Parameters.GetByInAndName(openapi3.ParameterInQuery, name) == nil {
			return fmt.Errorf("the parameter %s is not described", name)
		}
	}
	if request.Header.Get("Content-Type") != jsonType {
		return nil
	}
	return r.check(operationOf(input.Route)+"/requestBody"+jsonSchema, body)
}

func (r *referee) checkResponse(request *http.Request, status int, header http.Header, body []byte) error {
	input := r.input(request)
	if err := openapi3filter.ValidateResponse(request.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Options: input.Options, Status: status, Header: header, Body: io.NopCloser(bytes.NewReader(body)),
	}); err != nil {
		return err
	}
	r.played[fmt.Sprint(input.Route.Operation.OperationID, " ", status)] = true
	described := input.Route.Operation.Responses.Status(status)
	if described == nil {
		described = input.Route.Operation.Responses.Default()
		if err := checkRefusal(*described.Value.Description, status, header, body); err != nil {
			return err
		}
	}
	switch {
	case len(described.Value.Content) == 0 && len(body) > 0:
		return errors.New("the body is not described")
	case !strings.HasPrefix(header.Get("Content-Type"), jsonType):
		return nil
	}
	return r.check(cmp.Or(described.Ref, operationOf(input.Route)+"/responses/"+strconv.Itoa(status))+jsonSchema, body)
}

// checkRefusal holds the server to the document's table of statuses and codes.
func checkRefusal(table string, status int, header http.Header, body []byte) error {
	var answer object
	if err := json.Unmarshal(body, &answer); err != nil {
		return err
	}
	code := dig[string](answer, "error", "code")
	if !regexp.MustCompile(fmt.Sprintf(`\| %d \|.* %s\b`, status, code)).MatchString(table) {
		return fmt.Errorf("status %d is not described for %s", status, code)
	}
	if mayRetry := dig[float64](answer, "error", "retry_after_ms") > 0; mayRetry != (header.Get("Retry-After") != "") {
		return errors.New("retry_after_ms and Retry-After must come together")
	}
	return nil
}

// unplayed lists the described answers that never came.
func (r *referee) unplayed() (answers []string) {
	for _, item := range r.api.Paths.Map() {
		for _, operation := range item.Operations() {
			for status := range operation.Responses.Map() {
				if answer := operation.OperationID + " " + status; status != "default" && !r.played[answer] {
					answers = append(answers, answer)
				}
			}
		}
	}
	return answers
}

// player makes requests in front of the referee.
type player struct {
	*referee
	url    string
	header http.Header
}

func (r *referee) player(s *site) player { return player{r, s.url, http.Header{}} }

func (p player) with(name, value string) player {
	p.header = maps.Clone(p.header)
	p.header.Set(name, value)
	return p
}

func (p player) as(token string) player { return p.with("Authorization", "Bearer "+token) }

// open takes a call such as "GET /v1/lots", and a body that is JSON unless it
// is a string. It also returns what the document says against the request.
func (p player) open(call string, body any) (response *http.Response, objection error) {
	p.t.Helper()
	var content []byte
	if text, isText := body.(string); isText {
		content = []byte(text)
	} else if body != nil {
		content, p = encode(p.t, body), p.with("Content-Type", jsonType)
	}
	method, path, _ := strings.Cut(call, " ")
	request, err := http.NewRequestWithContext(p.t.Context(), method, p.url+path, bytes.NewReader(content))
	require.NoError(p.t, err)
	const key = "Idempotency-Key"
	if p.input(request).Route.Operation.Parameters.GetByInAndName(openapi3.ParameterInHeader, key) != nil {
		request.Header.Set(key, rand.Text())
	}
	maps.Copy(request.Header, p.header)
	objection = p.checkRequest(request, content)

	direct := http.Client{Timeout: patience, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err = direct.Do(request)
	require.NoError(p.t, err)
	return response, objection
}

// try fails the test unless the answer fits the document, and the document
// objects to exactly those requests that the server finds malformed.
func (p player) try(call string, body any) (status int, answer object) {
	p.t.Helper()
	response, objection := p.open(call, body)
	content, err := io.ReadAll(response.Body)
	require.NoError(p.t, err)
	require.NoError(p.t, response.Body.Close())
	status = response.StatusCode
	require.NoError(p.t, p.checkResponse(response.Request, status, response.Header, content), "%s: %s", call, content)
	switch status {
	case http.StatusBadRequest, http.StatusUnauthorized, http.StatusRequestEntityTooLarge:
		require.Error(p.t, objection, "the document allows %s, but the server says %s", call, content)
	case http.StatusForbidden: // before the server has read the request
	default:
		require.NoError(p.t, objection, call)
	}
	_ = json.Unmarshal(content, &answer) // not every answer is JSON
	return status, answer
}

func (p player) gets(want int, call string, body any) object {
	p.t.Helper()
	status, answer := p.try(call, body)
	require.Equal(p.t, want, status, "%s: %v", call, answer)
	return answer
}

func (p player) ok(call string, body any) object {
	p.t.Helper()
	return p.gets(http.StatusOK, call, body)
}

func (p player) refused(code, call string, body any) {
	p.t.Helper()
	_, answer := p.try(call, body)
	require.Equal(p.t, code, dig[string](answer, "error", "code"), "%s: %v", call, answer)
}

func encode(t *testing.T, value any) []byte {
	encoded, err := json.Marshal(value)
	require.NoError(t, err)
	return encoded
}
