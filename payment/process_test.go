//go:build stack

package payment_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"

	"parklock/payment/internal/fake"
)

const tokenSecret = "a secret that only these tests sign with"

// process is the built server. It gets a new port at each start.
type process struct {
	binary string
	flags  []string
	url    atomic.Pointer[string] // nil while it is down
	kill   func()
	log    bytes.Buffer // of all its lives; complete after kill
}

func (p *process) start(t *testing.T) {
	server := exec.Command(p.binary, append([]string{
		"serve", "--listen", "127.0.0.1:0", "--public-url", origin, "--secret", tokenSecret, "--log-json", "--log-level", "debug",
	}, p.flags...)...)
	server.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "PARKLOCK_") })
	stderr, err := server.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())

	ready, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		for lines := bufio.NewScanner(io.TeeReader(stderr, &p.log)); lines.Scan(); {
			var line struct{ Msg, URL string }
			if json.Unmarshal(lines.Bytes(), &line) == nil && line.Msg == "ready" {
				p.url.Store(&line.URL)
				close(ready)
			}
		}
	}()
	p.kill = func() {
		p.url.Store(nil)
		_ = server.Process.Kill()
		<-ended
		_ = server.Wait()
	}
	select {
	case <-ready:
	case <-ended:
		require.FailNow(t, "the server did not start", p.log.String())
	case <-time.After(patience):
		require.FailNow(t, "the server did not become ready")
	}
}

// send makes one try. Its status is 0 if no whole answer came.
func (p *process) send(ctx context.Context, method string, n fake.Notice) (status int, body []byte) {
	url := p.url.Load()
	if url == nil {
		return 0, nil
	}
	request := n.Request(*url).WithContext(ctx)
	request.Method = method
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil {
		return 0, nil
	}
	return response.StatusCode, body
}

// insist repeats a request, as clients and providers do, until its outcome is known.
func (p *process) insist(ctx context.Context, method string, n fake.Notice) (status int, body []byte) {
	for ctx.Err() == nil {
		if status, body = p.send(ctx, method, n); status != 0 && status != http.StatusServiceUnavailable {
			break
		}
		time.Sleep(50 * time.Millisecond)
	}
	return status, body
}

// api makes a call of the HTTP API. The subject "olga" is an operator.
func (p *process) api(ctx context.Context, subject, method, path, key string, fields, answer any) (status int, err error) {
	claims := jwt.MapClaims{"sub": subject, "exp": time.Now().Add(time.Hour).Unix()}
	if subject == "olga" {
		claims["role"] = "operator"
	}
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(tokenSecret))
	if err != nil {
		return 0, err
	}
	body, err := json.Marshal(fields)
	if err != nil {
		return 0, err
	}
	status, body = p.insist(ctx, method, fake.Notice{Path: path, Body: body, Header: http.Header{
		"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}, "Idempotency-Key": {key},
	}})
	if status/100 != 2 {
		return status, fmt.Errorf("%s %s: %d %s", method, path, status, body)
	}
	if answer != nil {
		err = json.Unmarshal(body, answer)
	}
	return status, err
}
