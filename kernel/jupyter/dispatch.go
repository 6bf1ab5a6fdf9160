package jupyter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/jupyter/internal/socket"
)

// serveShell answers shell requests one at a time, in the order they came.
func (s *Server) serveShell() {
	for s.stopping.Err() == nil {
		if len(s.aborted) > 0 {
			m := s.aborted[0]
			s.aborted = s.aborted[1:]
			s.handleShell(m, true)
			continue
		}
		select {
		case m := <-s.requests:
			s.handleShell(m, false)
		case <-s.stopping.Done():
		}
	}
}

func (s *Server) handleShell(m *message, aborted bool) {
	ctx, cancel := s.interruptible()
	defer cancel()
	if m.Type == "execute_request" || m.Type == "complete_request" || m.Type == "inspect_request" {
		defer s.widgets.pause()()
	}
	s.respond(s.shell, m, func() (object, error) {
		switch m.Type {
		case "execute_request":
			if aborted {
				return object{"status": "aborted", "execution_count": len(s.history)}, nil
			}
			return s.execute(ctx, m)
		case "complete_request":
			return s.complete(ctx, m)
		case "inspect_request":
			return s.inspect(ctx, m)
		case "is_complete_request":
			return isComplete(m)
		case "history_request":
			return s.history.reply(m)
		case "comm_info_request":
			return s.widgets.info(m)
		case "comm_msg":
			return nil, s.widgets.receive(m)
		case "comm_close":
			return nil, nil // Another client may still show the widget.
		case "comm_open":
			return nil, s.refuseComm(m)
		}
		return s.answerControl(m) // older clients send these on the shell socket
	})
}

// handleControl answers at once, whatever the shell is doing.
func (s *Server) handleControl(m *message) {
	s.respond(s.control, m, func() (object, error) { return s.answerControl(m) })
}

func (s *Server) answerControl(m *message) (object, error) {
	switch m.Type {
	case "kernel_info_request":
		return s.kernelInfo(), nil
	case "interrupt_request":
		s.Interrupt()
		return object{}, nil
	case "shutdown_request":
		var request struct{ Restart bool }
		if err := m.parse(&request); err != nil {
			return nil, err
		}
		reply := object{"status": "ok", "restart": request.Restart}
		s.publish(m, "shutdown_reply", reply)
		return reply, nil
	}
	return nil, fmt.Errorf("%s is not supported", m.Type)
}

// respond sends the reply that answer gives, between the statuses busy and
// idle. Unless the reply has a status, that is "ok".
func (s *Server) respond(sock *socket.Socket, m *message, answer func() (object, error)) {
	s.publishStatus(m, "busy")
	reply, err := answer()
	if err != nil {
		reply = errorContent(err)
		reply["status"] = "error"
	}
	if name, isRequest := strings.CutSuffix(m.Type, "_request"); isRequest {
		if reply["status"] == nil {
			reply["status"] = "ok"
		}
		sock.Reply(m.from, s.codec.encode(m.route, newHeader(name+"_reply"), m, reply))
	}
	s.publishStatus(m, "idle")
	if m.Type == "shutdown_request" && err == nil {
		s.stop()
	}
}

// parse reads a message's content into a request.
func (m *message) parse(request any) error {
	if err := json.Unmarshal(m.content, request); err != nil {
		return fmt.Errorf("malformed %s: %w", m.Type, err)
	}
	return nil
}

// errorContent describes an error. Front ends show only the traceback, so that
// holds the whole text.
func errorContent(err error) object {
	name, value := "error", err.Error()
	if e, ok := errors.AsType[*kernel.Error](err); ok {
		name, value = e.Kind, e.Message
	} else if errors.Is(err, context.Canceled) {
		name = "interrupted"
	}
	return object{"ename": name, "evalue": value, "traceback": strings.Split(err.Error(), "\n")}
}

// refuseComm closes a comm that a client opens, as there are no targets. For the
// one by which ipywidgets asks for all states at once, it then asks for each.
func (s *Server) refuseComm(m *message) error {
	var request struct {
		ID string `json:"comm_id"`
	}
	if err := m.parse(&request); err != nil {
		return err
	}
	s.publish(m, "comm_close", object{"comm_id": request.ID, "data": object{}})
	return nil
}

func (s *Server) kernelInfo() object {
	goVersion := strings.TrimPrefix(runtime.Version(), "go")
	return object{
		"protocol_version":       protocolVersion,
		"implementation":         kernelName,
		"implementation_version": s.version,
		"language_info": object{
			"name": "go", "version": goVersion, "mimetype": "text/x-go", "file_extension": ".go",
			"pygments_lexer": "go", "codemirror_mode": "go",
		},
		"banner":             fmt.Sprintf("sharkbook %s, Go %s. Type %%help for help.", s.version, goVersion),
		"help_links":         []object{{"text": "Go standard library", "url": "https://pkg.go.dev/std"}},
		"debugger":           false,
		"supported_features": []string{},
	}
}
