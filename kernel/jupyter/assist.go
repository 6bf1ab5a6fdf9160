package jupyter

import (
	"context"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A cursorRequest names a place in some code, by counting code points.
type cursorRequest struct {
	Code   string `json:"code"`
	Cursor *int   `json:"cursor_pos"`
}

// offset returns the cursor's place in bytes; by default, the end.
func (r cursorRequest) offset() int {
	seen := 0
	for i := range r.Code {
		if r.Cursor != nil && seen >= *r.Cursor {
			return i
		}
		seen++
	}
	return len(r.Code)
}

func (r cursorRequest) position(offset int) int { return utf8.RuneCountInString(r.Code[:offset]) }

func (s *Server) complete(ctx context.Context, m *message) (object, error) {
	var request cursorRequest
	if err := m.parse(&request); err != nil {
		return nil, err
	}
	completion, err := s.session.Complete(ctx, request.Code, request.offset())
	if err != nil {
		return nil, err
	}
	start, end := request.position(completion.Start), request.position(completion.End)
	matches, details := []string{}, []object{}
	for _, c := range completion.Candidates {
		matches = append(matches, c.Text)
		details = append(details, object{"start": start, "end": end, "text": c.Text, "type": c.Kind, "signature": c.Type})
	}
	return object{
		"matches": matches, "cursor_start": start, "cursor_end": end,
		"metadata": object{"_jupyter_types_experimental": details}, // JupyterLab's icons
	}, nil
}

func (s *Server) inspect(ctx context.Context, m *message) (object, error) {
	var request cursorRequest
	if err := m.parse(&request); err != nil {
		return nil, err
	}
	text, err := s.session.Inspect(ctx, request.Code, request.offset())
	if err != nil {
		return nil, err
	}
	data := object{}
	if text != "" {
		data[display.MIMEText] = text
	}
	return object{"found": text != "", "data": data, "metadata": object{}}, nil
}

func isComplete(m *message) (object, error) {
	var request struct{ Code string }
	if err := m.parse(&request); err != nil {
		return nil, err
	}
	switch kernel.CheckSyntax(request.Code) {
	case kernel.Unfinished:
		return object{"status": "incomplete", "indent": "\t"}, nil
	case kernel.Malformed:
		return object{"status": "invalid"}, nil
	default:
		return object{"status": "complete"}, nil
	}
}
