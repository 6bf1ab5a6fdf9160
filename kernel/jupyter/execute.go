package jupyter

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A cell can fail before the cells sent with it have arrived. So its failure is
// announced only once no request has come for quietTime, or after gatherTime.
const (
	quietTime  = 100 * time.Millisecond
	gatherTime = 2 * time.Second
)

type executeRequest struct {
	Code            string            `json:"code"`
	Silent          bool              `json:"silent"`
	StoreHistory    bool              `json:"store_history"`
	UserExpressions map[string]string `json:"user_expressions"`
	AllowStdin      bool              `json:"allow_stdin"`
	StopOnError     bool              `json:"stop_on_error"`
}

// cellMetadata is what JupyterLab and VS Code say of the cell that a request is from.
type cellMetadata struct {
	ID      string   `json:"cellId"`
	Deleted []string `json:"deletedCells"`
}

func (s *Server) execute(ctx context.Context, m *message) (object, error) {
	request := executeRequest{StoreHistory: true, StopOnError: true}
	if err := m.parse(&request); err != nil {
		return nil, err
	}
	if err := s.runCell(ctx, m, request); err != nil {
		if !request.Silent {
			if request.StopOnError {
				s.abortQueue()
			}
			s.publish(m, "error", errorContent(err))
		}
		reply := errorContent(err)
		reply["status"], reply["execution_count"] = "error", len(s.history)
		return reply, nil
	}
	expressions := object{}
	for _, name := range slices.Sorted(maps.Keys(request.UserExpressions)) {
		expressions[name] = s.evaluate(ctx, request.UserExpressions[name])
	}
	return object{"execution_count": len(s.history), "payload": []object{}, "user_expressions": expressions}, nil
}

func (s *Server) runCell(ctx context.Context, m *message, request executeRequest) error {
	var from cellMetadata
	_ = json.Unmarshal(m.metadata, &from) // The protocol promises neither field.
	cell := kernel.Cell{Source: request.Code, Name: "cell", ID: from.ID, Deleted: from.Deleted, Silent: request.Silent}
	var keys *keyboard
	if request.AllowStdin {
		keys = &keyboard{server: s, ctx: ctx, parent: m}
		cell.Stdin = keys
	}
	if request.Silent {
		return s.session.Execute(ctx, cell, func(display.Output) {})
	}
	s.widgets.closeOf(m, append(from.Deleted, from.ID))
	if request.StoreHistory {
		s.history = append(s.history, historyEntry{input: request.Code})
		cell.Name = fmt.Sprintf("cell %d", len(s.history))
	}
	area := &outputArea{server: s, ctx: ctx, parent: m, cellID: from.ID, count: len(s.history), keyboard: keys, scripted: map[string]bool{}}
	if request.AllowStdin { // then someone is watching; nbconvert allows no input
		cell.Progress, cell.Hold = area.progress, &kernel.Hold{MaxText: maxWatchedText, Latest: area.showLatest}
	}
	s.publish(m, "execute_input", object{"code": request.Code, "execution_count": area.count})
	err := s.session.Execute(ctx, cell, area.emit)
	if request.StoreHistory {
		s.history[area.count-1].output = area.result
	}
	return err
}

// evaluate gives the value of one of a request's user_expressions.
func (s *Server) evaluate(ctx context.Context, expression string) object {
	var result display.Bundle
	err := s.session.Execute(ctx, kernel.Cell{Source: expression, Name: "expression", Silent: true}, func(o display.Output) {
		if d, ok := o.(display.Data); ok && d.Result {
			result = d.Bundle
		}
	})
	content, status := bundleContent(result), "ok"
	if err != nil {
		content, status = errorContent(err), "error"
	}
	content["status"] = status
	return content
}

// abortQueue marks the requests that were sent before their clients could know
// of a failure, so that the cells among them do not run.
func (s *Server) abortQueue() {
	deadline := time.After(gatherTime)
	for {
		select {
		case m := <-s.requests:
			s.aborted = append(s.aborted, m)
		case <-time.After(quietTime):
			return
		case <-deadline:
			return
		}
	}
}
