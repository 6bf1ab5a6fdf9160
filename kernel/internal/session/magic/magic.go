// Package magic runs a whole cell: the magics at its top, and then its Go, which
// it hands to the supervisor.
//
// A magic is a command to the kernel. One whose name starts with %% takes the
// rest of the cell as its body. After any other, the rest of the cell runs as
// usual. A new magic is a file with its function, and a line in [all].
package magic

import (
	"context"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

type magic struct {
	name string
	args string // as %help shows them; "" if it takes none
	help string
	run  func(context.Context, call) error
}

// stdinMagic is the one magic whose body must not be completed as Go.
const stdinMagic = "%%stdin"

// These magics are also read before a notebook runs: see [Prepare].
const (
	includeMagic = "%include"
	requireMagic = "%require"
)

// all lists the magics, in the order of %help.
func all() []magic {
	return []magic{
		{"%help", "", "Show this help.", help},
		{"%who", "", "List the variables, constants, functions and types that cells have declared.", who},
		{"%refresh", "", "Rerun, in order, the cells whose values were last said to be stale.", refresh},
		{"%reset", "", "Forget all that cells have declared, and stop their goroutines.", reset},
		{includeMagic, "FILE", "Run a file of declarations as a cell.", include},
		{requireMagic, "MODULE@VERSION", "Choose the version of a module that cells import.", require},
		{"%%time", "", "Run the rest of the cell and say how long it took.", timeBody},
		{"%%compile", "", "Have the Go compiler build the declarations in the rest of the cell.", compileBody},
		{"%%watch", "NAMES [--at FUNCTION]", "Run the rest of the cell, and show a film of those variables as they change.", watch},
		{stdinMagic, "", "Make the rest of the cell the standard input of the next cell.", stdin},
		{"%%check", "PROBLEM", "Judge the rest of the cell, a whole program, and say why it is wrong.", checkBody},
		{"%check", "PROBLEM [FILE]", "Judge a file, or the cells above. With --expect AC, another verdict fails the cell.", check},
		{"%replay", "FILE [< INPUT]", "Run a program, and show a film of the grids that it prints to standard error.", replayFile},
		{"%show", "FILE [NAME]", "Show a solution's file, or one function or type of it.", show},
		{"%program", "FILE", "Write the program that the cells above make up, as one Go file.", writeProgram},
	}
}

func (m magic) usage() string { return strings.TrimSpace(m.name + " " + m.args) }

func lookup(name string) (magic, bool) {
	m := lists.Find(all(), func(m magic) bool { return m.name == name })
	return m, m.run != nil
}
