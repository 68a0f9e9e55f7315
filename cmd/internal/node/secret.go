package node

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"parklock/server/token"
)

const secretFile = "secret"

// ReadSecret returns the given secret, or else the one kept in the data directory.
func ReadSecret(given, data string) ([]byte, error) {
	source := "--secret"
	if given == "" {
		source = filepath.Join(data, secretFile)
		kept, err := os.ReadFile(source)
		if err != nil {
			return nil, fmt.Errorf("give --secret, or the --data of a server that has made one: %w", err)
		}
		given = strings.TrimSpace(string(kept))
	}
	if len(given) < token.MinSecretBytes {
		return nil, fmt.Errorf("%s must have at least %d bytes", source, token.MinSecretBytes)
	}
	return []byte(given), nil
}

// ensureSecret lets a single node make its own secret, on its first start.
func ensureSecret(given, data string) ([]byte, error) {
	secret, err := ReadSecret(given, data)
	if !errors.Is(err, fs.ErrNotExist) {
		return secret, err
	}
	if err := os.MkdirAll(data, 0o700); err != nil {
		return nil, err
	}
	secret = []byte(rand.Text() + rand.Text())
	return secret, renameio.WriteFile(filepath.Join(data, secretFile), secret, 0o600)
}
