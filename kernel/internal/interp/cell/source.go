// Package cell reads a notebook cell and checks its types.
//
// A cell mixes imports, declarations and statements. It is split into a Go file
// of declarations and a function of statements, and checked as one package
// together with a prelude: the declarations of earlier cells that it needs, and
// no others, so that the cost of a cell does not grow with the notebook.
//
// A [Scope] holds those declarations. This package reads from their syntax what
// each needs of the others, and package depend says what follows from that.
package cell

import (
	"fmt"
	"go/token"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A Source is the text of a cell.
type Source struct {
	Name string // as messages name the cell
	Line int    // the number of its first line
	Text string
	// Origin is set if the front end knows its cells through their edits.
	Origin Origin
	// Forget holds names that are to be as if no cell had declared them, if the source compiles.
	Forget []string
	// Compile says that it is under %%compile.
	Compile bool
	// Watched holds the variables of a %%watch.
	Watched []string

	sites []*rt.Site    // of the code that was compiled from it
	cell  *notebookCell // once a scope has seen the source
	files []*token.File
	lines []string
}

// Both files made from a source start with a header of this length, so that an
// offset means the same in each.
const (
	declarationsHeader = "package main;           \n"
	statementsHeader   = "package main; func _() {\n"
	headerSize         = len(declarationsHeader)
)

// A Position is a place in a source.
type Position struct {
	Source *Source
	Line   int
	Column int // in bytes, from 1
}

func (s *Source) contains(pos token.Pos) bool { return s.file(pos) != nil }

func (s *Source) file(pos token.Pos) *token.File {
	return lists.Find(s.files, func(f *token.File) bool { return f.Base() <= int(pos) && int(pos) <= f.Base()+f.Size() })
}

// Offset returns the offset in the text of a position in its syntax trees.
func (s *Source) Offset(pos token.Pos) int {
	if f := s.file(pos); f != nil {
		return max(0, min(f.Offset(pos)-headerSize, len(s.Text)))
	}
	return 0
}

// Position locates a position in the source's syntax trees.
func (s *Source) Position(pos token.Pos) Position {
	offset := s.Offset(pos)
	if f := s.file(pos); f != nil && offset < len(s.Text) {
		p := f.PositionFor(f.Pos(offset+headerSize), false)
		return Position{s, s.Line + p.Line - 2, p.Column}
	}
	return s.at(offset)
}

func (s *Source) at(offset int) Position {
	before := s.Text[:min(offset, len(strings.TrimRight(s.Text, " \t\r\n")))]
	return Position{s, s.Line + strings.Count(before, "\n"), len(before) - strings.LastIndexByte(before, '\n')}
}

// Site returns a place for run-time errors to name, which follows the source if that is moved.
func (p Position) Site(site rt.Site) *rt.Site {
	p.Source.sites = append(p.Source.sites, &site)
	return &site
}

// Move gives a source that has been checked another name and first line.
func (s *Source) Move(name string, line int) {
	for _, site := range s.sites {
		site.Cell, site.Line = name, site.Line-s.Line+line
	}
	s.Name, s.Line, s.cell.Name = name, line, title(name)
}

// Text returns the line that holds the position.
func (p Position) Text() string {
	s := p.Source
	if s.lines == nil {
		s.lines = strings.Split(s.Text, "\n")
	}
	return strings.TrimRight(s.lines[p.Line-s.Line], "\r")
}

// An Error is a reason why a cell cannot run.
type Error struct {
	Position
	Message string
	// Unsupported says that the code is valid Go, which cells cannot run.
	Unsupported bool
	// Rerun holds the cells that the message says to rerun.
	Rerun []*depend.Cell
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.Source.Name, e.Line, e.Column, e.Message)
}

// Excerpt returns the line at fault, and below it one with a caret.
func (e *Error) Excerpt() (line, caret string) {
	line = e.Text()
	fields := strings.Split(line[:min(e.Column-1, len(line))], "\t")
	return line, lists.Join(fields, "\t", func(field string) string { return strings.Repeat(" ", uniseg.StringWidth(field)) }) + "^"
}

// Errors are all the reasons why a cell cannot run, in order.
type Errors []*Error

func (e Errors) Error() string { return e[0].Error() }

// Unsupported returns the message that refuses a construct that is valid Go.
func Unsupported(what, workaround string) string {
	return what + " is not supported in cells: " + workaround
}
