package runner

import (
	"fmt"
	"go/parser"
	"path/filepath"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/prose"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// kindInline is the kind of failure of an inline expression that gives no value.
const kindInline = "inline expression"

// expressionsOf returns the inline expressions of a cell of prose, such as `{go} n`.
func (o Options) expressionsOf(c *document.Cell) (steps []step) {
	if !strings.Contains(c.Source, prose.ExpressionMark) {
		return nil
	}
	doc, err := prose.Parse(c.Source)
	if err != nil {
		return []step{{code: kernel.Cell{Silent: true}, refusal: c.ErrorAt(o.File, 0, err.Error())}}
	}
	for _, e := range doc.Expressions() {
		// The name and the line place an error as those of a code cell do.
		source := (&document.Cell{Source: e.Code}).Code()
		s := step{expression: e.Code, code: kernel.Cell{Source: source, Name: "inline expression, " + filepath.Base(o.File), Line: c.Line + e.Line, Silent: true}}
		if c.Line == 0 {
			first, _, _ := strings.Cut(c.Source, "\n")
			s.code.Name, s.code.Line = fmt.Sprintf("inline expression, the cell that starts %.40q", first), e.Line+1
		}
		if _, err := parser.ParseExpr(source); err != nil {
			s.refusal = s.inlineError("is not a Go expression; statements go in a cell")
		}
		steps = append(steps, s)
	}
	return steps
}

func (s step) inlineError(reason string) error {
	return &kernel.Error{Kind: kindInline, Message: fmt.Sprintf("%s:%d: `%s` %s", s.code.Name, s.code.Line, s.expression, reason)}
}

// evaluate returns the value of an inline expression, which execute runs.
func (s step) evaluate(execute func(emit func(display.Output)) error) (document.InlineValue, error) {
	var results []string
	err := execute(func(o display.Output) {
		switch o := o.(type) {
		case display.Erase: // It is being run again.
			results = nil
		case display.Data:
			if o.Result {
				results = append(results, string(o.Forms[display.MIMEText]))
			}
		}
	})
	if err == nil && results == nil {
		err = s.inlineError("has no value")
	}
	value := strings.Join(results, " ")
	// A sentence has no use for the noise in a sum, unless its author chose the format.
	if tidy, noisy := number.Denoise(value); noisy && !strings.HasPrefix(strings.TrimSpace(s.expression), "fmt.") {
		value = number.Approx + tidy
	}
	return document.InlineValue{Code: s.expression, Text: value}, err
}
