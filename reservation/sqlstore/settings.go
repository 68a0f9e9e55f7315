package sqlstore

import (
	"context"
	"crypto/rand"
	"strings"
)

const deploymentSetting = "deployment_id"

// Setting returns a value that all nodes share, or "" if it is unset.
func (s *Store) Setting(ctx context.Context, name string) (string, error) {
	var values []string
	if err := s.query(ctx, &values, "SELECT value FROM settings WHERE name = ?", name); err != nil || len(values) == 0 {
		return "", err
	}
	return values[0], nil
}

// PutSetting stores a value under a name of at most 255 bytes.
func (s *Store) PutSetting(ctx context.Context, name, value string) error {
	return s.exec(ctx, "INSERT INTO settings (name, value) VALUES (?, ?)"+s.upsert("name", "value"), name, value)
}

// DeploymentID is random, made once for each database, and consists of a-z and
// digits. It keeps apart deployments that share a Redis or a Kafka.
func (s *Store) DeploymentID() string { return s.deployment }

func (s *Store) identify(ctx context.Context, readOnly bool) (err error) {
	if !readOnly {
		fresh := strings.ToLower(rand.Text()[:16])
		if err := s.exec(ctx, s.insertIfAbsent+" INTO settings (name, value) VALUES (?, ?)", deploymentSetting, fresh); err != nil {
			return err
		}
	}
	s.deployment, err = s.Setting(ctx, deploymentSetting)
	return err
}
