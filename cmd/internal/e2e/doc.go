// Package e2e tests whole nodes from outside: in this process, and as the built binary.
package e2e
