package server

import "github.com/coder/websocket"

// closing is a reason for which the server ends a connection.
type closing struct {
	code   websocket.StatusCode
	reason string
}

func (c *closing) Error() string { return c.reason }

// From 1012 up, the client should come back. Below it, the client is at fault,
// and would only be closed again.
var (
	closeBinary   = &closing{websocket.StatusUnsupportedData, "frames must be text"}
	closeTooBig   = &closing{websocket.StatusMessageTooBig, "a frame may be at most 16 KiB"}
	closeShutdown = &closing{websocket.StatusServiceRestart, "the node is shutting down"}
	closeSilent   = &closing{4000, "no answer to pings"}
	closeSlow     = &closing{4001, "the client reads too slowly"}
)
