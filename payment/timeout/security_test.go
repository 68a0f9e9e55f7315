package timeout

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// selfSigned writes a certificate for loopback, which serves as its own authority.
func selfSigned(t *testing.T) (certFile, keyFile string) {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	require.NoError(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	require.NoError(t, err)
	write := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "file.pem")
		require.NoError(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	return write("CERTIFICATE", certificate), write("PRIVATE KEY", key)
}

// firstError is what a node with these options meets first.
func firstError(t *testing.T, options Options) error {
	q, err := New(options)
	require.NoError(t, err)
	defer q.broker.close()
	_, err = q.broker.ensureTopics(t.Context(), 1, 0)
	return err
}

func TestTLSAndSASL(t *testing.T) {
	t.Parallel()
	certFile, keyFile := selfSigned(t)
	server, err := tlsConfig(Options{CAFile: certFile, CertFile: certFile, KeyFile: keyFile})
	require.NoError(t, err)
	server.ClientAuth, server.ClientCAs = tls.RequireAndVerifyClientCert, server.RootCAs

	for _, mechanism := range []string{"plain", "scram-sha-256", "scram-sha-512"} {
		t.Run(mechanism, func(t *testing.T) {
			_, r := fakeKafka(t, kfake.TLS(server), kfake.EnableSASL(), kfake.Superuser(strings.ToUpper(mechanism), "parklock", "right"))
			r.options.CAFile, r.options.CertFile, r.options.KeyFile = certFile, certFile, keyFile
			r.options.SASL, r.options.Username, r.options.Password = mechanism, "parklock", "right"
			r.add(r.start(), "lot", 0, "a")
			r.awaitAsked("a", 1)

			wrongPassword, untrusted, anonymous := r.options, r.options, r.options
			wrongPassword.Password, untrusted.CAFile, anonymous.CertFile, anonymous.KeyFile = "wrong", "", "", ""
			require.Error(t, firstError(t, wrongPassword)) // kfake hangs up and gives no code.
			require.ErrorAs(t, firstError(t, untrusted), new(*tls.CertificateVerificationError))
			require.Error(t, firstError(t, anonymous))
		})
	}
}

func TestAccountThatMayNotCreateTopics(t *testing.T) {
	t.Parallel()
	allow := func(resource kmsg.ACLResourceType, operation kmsg.ACLOperation) kfake.ACL {
		return kfake.ACL{Resource: resource, Name: "parklock", Pattern: kmsg.ACLResourcePatternTypePrefixed, Operation: operation, Allow: true}
	}
	cluster, r := fakeKafka(t, kfake.EnableSASL(), kfake.EnableACLs(), kfake.User("PLAIN", "parklock", "right",
		allow(kmsg.ACLResourceTypeTopic, kmsg.ACLOperationRead),
		allow(kmsg.ACLResourceTypeTopic, kmsg.ACLOperationWrite),
		allow(kmsg.ACLResourceTypeGroup, kmsg.ACLOperationRead),
	))
	r.options.SASL, r.options.Username, r.options.Password = "plain", "parklock", "right"
	err := firstError(t, r.options)
	require.ErrorIs(t, err, kafka.TopicAuthorizationFailed)
	require.ErrorContains(t, err, "create topic "+r.options.Topic)

	for _, topic := range r.admin.topics {
		require.NoError(t, cluster.CreateTopic(topic, 3, nil))
	}
	r.add(r.start(), "lot", 0, "a")
	r.awaitAsked("a", 1)
}
