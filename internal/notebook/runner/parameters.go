package runner

import (
	"errors"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
)

// A Setting gives a parameter a value, as a user typed it.
type Setting struct{ Name, Value string }

// Inject adds a cell that makes the settings, right after the cell tagged
// "parameters", whose declarations give their types. It replaces the cell that
// an earlier run injected.
func Inject(n *document.Notebook, settings []Setting) error {
	if len(settings) == 0 {
		return nil
	}
	cells := slices.DeleteFunc(slices.Clone(n.Cells), func(c *document.Cell) bool { return c.HasTag(document.TagInjected) })
	isParameters := func(c *document.Cell) bool { return c.Kind == document.Code && c.HasTag(document.TagParameters) }
	at := slices.IndexFunc(cells, isParameters)
	switch {
	case at < 0:
		return errors.New(`the notebook has no parameters: declare them in a cell with tags=["parameters"]`)
	case slices.ContainsFunc(cells[at+1:], isParameters):
		return errors.New(`more than one cell is tagged "parameters"`)
	}

	source, err := assignments(declarations(cells[at].Code()), settings)
	if err != nil {
		return err
	}
	injected := &document.Cell{Kind: document.Code, Source: source}
	injected.AddTag(document.TagInjected)
	for _, tag := range []string{document.TagRemoveCell, document.TagRemoveInput, document.TagHideCell, document.TagHideInput} {
		if cells[at].HasTag(tag) {
			injected.AddTag(tag)
		}
	}
	n.Cells = slices.Insert(cells, at+1, injected)
	return nil
}

func assignments(declared []types.Object, settings []Setting) (string, error) {
	lines := []string{"// Parameters"}
	for i, s := range settings {
		if slices.ContainsFunc(settings[i+1:], func(later Setting) bool { return later.Name == s.Name }) {
			continue // as with other flags, the last one counts
		}
		at := slices.IndexFunc(declared, func(o types.Object) bool { return o.Name() == s.Name })
		if at < 0 {
			return "", unknownParameter(s.Name, declared)
		}
		line, err := assignment(declared[at], s.Value)
		if err != nil {
			return "", fmt.Errorf("parameter %s: %w", s.Name, err)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n"), nil
}

func unknownParameter(name string, declared []types.Object) error {
	if len(declared) == 0 {
		return fmt.Errorf("unknown parameter %s: the parameters cell declares none", name)
	}
	var names []string
	for _, o := range declared {
		names = append(names, o.Name())
	}
	return fmt.Errorf("unknown parameter %s: the notebook has %s", name, strings.Join(names, ", "))
}

// assignment returns the statement that gives a parameter a value.
func assignment(o types.Object, value string) (string, error) {
	t := types.Default(o.Type())
	expression, err := literal(t, value)
	if err != nil {
		return "", err
	}
	if _, ok := o.(*types.Const); !ok {
		return fmt.Sprintf("%s = %s", o.Name(), expression), nil
	}
	// A constant cannot be assigned to, but a later cell may declare it again.
	if t == o.Type() {
		return fmt.Sprintf("const %s %s = %s", o.Name(), typeName(t), expression), nil
	}
	return fmt.Sprintf("const %s = %s", o.Name(), expression), nil
}
