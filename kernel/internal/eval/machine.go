// Package eval runs cells in yaegi.
package eval

import (
	"context"
	"io"
	"strings"

	"github.com/traefik/yaegi/interp"
	"github.com/traefik/yaegi/stdlib"
)

// A Host is what cells see of the world.
type Host struct {
	Stdin          func(ctx context.Context, p []byte) (int, error)
	Stdout, Stderr io.Writer
	Replace        map[string]any
}

// A Cell is source to run.
type Cell struct {
	Name, Source string
	Line         int
}

// A Name is something that a cell declared.
type Name struct{ Name, Kind, Type string }

// An Error is a cell's failure.
type Error struct {
	Kind, Message string
	Traceback     []string
}

func (e *Error) Error() string { return e.Message }

// A Machine runs cells.
type Machine struct {
	host   Host
	interp *interp.Interpreter
	ctx    context.Context
}

type stdin struct{ *Machine }

func (s stdin) Read(p []byte) (int, error) { return s.host.Stdin(s.ctx, p) }

// New returns a machine with nothing declared.
func New(host Host) *Machine {
	m := &Machine{host: host}
	m.interp = interp.New(interp.Options{Stdin: stdin{m}, Stdout: host.Stdout, Stderr: host.Stderr})
	_ = m.interp.Use(stdlib.Symbols)
	m.interp.ImportUsed()
	return m
}

// Run runs a cell and returns the values of its final expression.
func (m *Machine) Run(ctx context.Context, c Cell) ([]any, error) {
	m.ctx = ctx
	v, err := m.interp.EvalWithContext(ctx, c.Source)
	if err != nil {
		return nil, &Error{Kind: "error", Message: c.Name + ": " + err.Error()}
	}
	lines := strings.Split(strings.TrimSpace(c.Source), "\n")
	last := lines[len(lines)-1]
	if !v.IsValid() || strings.Contains(last, "=") || strings.Contains(last, "fmt.") || strings.HasSuffix(last, "}") {
		return nil, nil
	}
	return []any{v.Interface()}, nil
}

// Names lists what cells have declared.
func (m *Machine) Names() []Name { return nil }
