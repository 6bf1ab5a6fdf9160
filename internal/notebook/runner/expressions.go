package runner

import (
	"context"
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

// prose evaluates the inline expressions of a cell of prose, such as `{go} n`.
func (r *run) prose(ctx context.Context, c *document.Cell) error {
	if !strings.Contains(c.Source, prose.ExpressionMark) {
		return nil
	}
	doc, err := prose.Parse(c.Source)
	if err != nil {
		return c.ErrorAt(r.File, 0, err.Error())
	}
	for _, e := range doc.Expressions() {
		value, err := r.evaluate(ctx, c, e)
		if err == nil {
			c.Values = append(c.Values, document.InlineValue{Code: e.Code, Text: value})
		} else if err := r.failed(ctx, c, err); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) evaluate(ctx context.Context, c *document.Cell, e prose.Expression) (string, error) {
	// The name and the line place an error as those of a code cell do.
	code := &document.Cell{Source: e.Code}
	cell := kernel.Cell{Source: code.Code(), Name: "inline expression, " + filepath.Base(r.File), Line: c.Line + e.Line, Silent: true}
	if c.Line == 0 {
		first, _, _ := strings.Cut(c.Source, "\n")
		cell.Name, cell.Line = fmt.Sprintf("inline expression, the cell that starts %.40q", first), e.Line+1
	}
	refuse := func(reason string) error {
		return &kernel.Error{Kind: kindInline, Message: fmt.Sprintf("%s:%d: `%s` %s", cell.Name, cell.Line, e.Code, reason)}
	}
	if _, err := parser.ParseExpr(cell.Source); err != nil {
		return "", refuse("is not a Go expression; statements go in a cell")
	}

	var results []string
	err := r.execute(ctx, cell, func(o display.Output) {
		if d, ok := o.(display.Data); ok && d.Result {
			results = append(results, string(d.Forms[display.MIMEText]))
		}
	})
	if err == nil && results == nil {
		err = refuse("has no value")
	}
	value := strings.Join(results, " ")
	// A sentence has no use for the noise in a sum, unless its author chose the format.
	if tidy, noisy := number.Denoise(value); noisy && !strings.HasPrefix(strings.TrimSpace(e.Code), "fmt.") {
		value = number.Approx + tidy
	}
	return value, err
}
