package magic

import (
	"context"
	"strings"
)

// include is the magic %include. Errors name the file, and count its lines.
func include(ctx context.Context, c call) error {
	name, text, err := c.includedFile()
	if err != nil {
		return err
	}
	cell := c.cell
	cell.Name, cell.Source, cell.Line, cell.Included = name, text, 1, true
	return c.supervisor.Run(ctx, cell, c.out)
}

// includedFile reads the one file that the call names, with or without quotes.
func (c call) includedFile() (name, text string, err error) {
	if name = strings.Trim(strings.Join(c.args, " "), `"'`); name == "" {
		return "", "", c.errorf("%%include takes the name of a Go file, as in %%include helpers.go")
	}
	if len(c.args) > 1 && strings.HasSuffix(c.args[0], ".go") || strings.Contains(name, "*") {
		return "", "", c.errorf(`%%include takes one file; give each a line of its own, or put files that use each other in a folder and import "./FOLDER"`)
	}
	text, err = c.readFile(name)
	return name, text, err
}
