package magic

import (
	"context"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/internal/solution/excerpt"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var backticks = text.LazyRegexp("`+")

// show is the magic %show. It emits a Markdown code block, which every front end highlights.
func show(_ context.Context, c call) error {
	if len(c.args) == 0 || len(c.args) > 2 {
		return c.errorf("%%show takes a file, and then the name of a function or a type unless it is to show the whole file")
	}
	file := c.args[0]
	code, err := c.readSolution(file)
	if err != nil {
		return err
	}
	language, known := solution.LanguageOf(file)
	tag := "text"
	if known {
		tag = language.Name
	}
	if len(c.args) == 2 {
		if !known {
			return c.errorf("%%show cannot find a name in %s: it reads %s", file, solution.Extensions())
		}
		if code, err = excerpt.Find(tag, code, c.args[1]); err != nil {
			return c.errorf("%s has %v", file, err)
		}
	}

	code, fence := strings.Trim(code, "\n"), "```"
	for _, run := range backticks().FindAllString(code, -1) {
		fence = max(fence, run+"`")
	}
	c.out.Emit(display.Data{Bundle: display.Bundle{Forms: map[string][]byte{
		display.MIMEText:     []byte(code),
		display.MIMEMarkdown: []byte(fence + tag + "\n" + code + "\n" + fence),
	}}})
	return nil
}
