package timeout

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/segmentio/kafka-go/sasl"
	"github.com/segmentio/kafka-go/sasl/plain"
	"github.com/segmentio/kafka-go/sasl/scram"
)

// tlsConfig is nil for plain connections.
func tlsConfig(o Options) (*tls.Config, error) {
	if !o.TLS && o.CAFile == "" && o.CertFile == "" && o.KeyFile == "" {
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if o.CAFile != "" {
		authorities, err := os.ReadFile(o.CAFile)
		if err != nil {
			return nil, fmt.Errorf("CA file: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(authorities) {
			return nil, fmt.Errorf("CA file %s holds no PEM certificate", o.CAFile)
		}
	}
	if (o.CertFile == "") != (o.KeyFile == "") {
		return nil, errors.New("a client certificate needs both a certificate file and a key file")
	}
	if o.CertFile != "" {
		certificate, err := tls.LoadX509KeyPair(o.CertFile, o.KeyFile)
		if err != nil {
			return nil, fmt.Errorf("client certificate: %w", err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}

// saslMechanism is nil if there is no login.
func saslMechanism(o Options) (sasl.Mechanism, error) {
	if o.SASL == "" && o.Username == "" && o.Password == "" {
		return nil, nil
	}
	if o.Username == "" || o.Password == "" {
		return nil, errors.New("SASL needs a username and a password")
	}
	var algorithm scram.Algorithm
	switch strings.ToLower(o.SASL) {
	case "plain":
		return plain.Mechanism{Username: o.Username, Password: o.Password}, nil
	case "scram-sha-256":
		algorithm = scram.SHA256
	case "scram-sha-512":
		algorithm = scram.SHA512
	default:
		return nil, fmt.Errorf("SASL mechanism must be plain, scram-sha-256 or scram-sha-512, not %q", o.SASL)
	}
	mechanism, err := scram.Mechanism(algorithm, o.Username, o.Password)
	if err != nil {
		// The library's error quotes the password.
		return nil, errors.New("the SASL username or password has a character that SCRAM forbids")
	}
	return mechanism, nil
}
