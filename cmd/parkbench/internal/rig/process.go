// Package rig builds and runs servers on this machine, each with storage of its own.
package rig

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	startTimeout = 2 * time.Minute
	stopTimeout  = 45 * time.Second
)

// web never uses a proxy from the environment, which would take requests off this machine.
var web = &http.Client{Transport: &http.Transport{}, Timeout: 2 * time.Minute}

// CheckLoopback refuses a host:port that could be another machine's.
func CheckLoopback(address string) error {
	host, _, err := net.SplitHostPort(address)
	if ip, _ := netip.ParseAddr(host); err != nil || !ip.IsLoopback() && host != "localhost" {
		return fmt.Errorf("%.64q is not a loopback host:port, and load goes nowhere else", address)
	}
	return nil
}

// FreeAddress returns a loopback address on which nothing listens now.
func FreeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// Process is a child whose output goes to a file.
type Process struct {
	cmd    *exec.Cmd
	log    string
	exited chan struct{}
}

// Start runs a program without the PARKLOCK_ variables that this one inherited, and with env.
func Start(log, program string, args []string, env ...string) (*Process, error) {
	output, err := os.OpenFile(log, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer output.Close()
	p := &Process{cmd: exec.Command(program, args...), log: log, exited: make(chan struct{})}
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = append(cleanEnvironment(), env...), output, output
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // Stop reads the outcome
		close(p.exited)
	}()
	return p, nil
}

func cleanEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "PARKLOCK_") })
}

// PID is the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends a signal.
func (p *Process) Signal(signal os.Signal) error { return p.cmd.Process.Signal(signal) }

// Exited is closed once the process has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Kill ends the process at once. It is safe to repeat.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // it may have ended
	<-p.exited
}

// Stop asks the process to end, and fails unless it does so cleanly.
func (p *Process) Stop() error {
	_ = p.Signal(syscall.SIGTERM) // it may have ended
	select {
	case <-p.exited:
	case <-time.After(stopTimeout):
		p.Kill()
	}
	if !p.cmd.ProcessState.Success() {
		return p.failure(p.cmd.ProcessState.String())
	}
	return nil
}

// AwaitReady waits until the process answers /readyz at the address.
func (p *Process) AwaitReady(ctx context.Context, address string) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		if _, err := Call(ctx, http.MethodGet, address, "/readyz", "", nil); err == nil {
			return nil
		}
		select {
		case <-time.After(5 * time.Millisecond):
		case <-p.exited:
			return p.failure("ended before it was ready")
		case <-ctx.Done():
			return errors.Join(ctx.Err(), p.failure("was not ready in time"))
		}
	}
}

func (p *Process) failure(what string) error {
	const tailBytes = 2000
	log, _ := os.ReadFile(p.log) // the failure matters more than its log
	return fmt.Errorf("%s: %s\n%s", p.cmd.Path, what, log[max(0, len(log)-tailBytes):])
}
