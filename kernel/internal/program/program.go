// Package program makes one Go file of the declarations in a notebook's cells:
// the latest func main, and what it needs.
//
// Each name has its latest declaration, as it has in the notebook. A variable that
// a cell defines with := becomes a package's variable. All other statements are
// left out.
package program

import (
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"

	"github.com/sharkbook-go/sharkbook/kernel/internal/library"
)

// A Cell is the Go of a cell that has compiled.
type Cell struct {
	Name, Source string
	Line         int // the number of the first line
}

// A Program is a file that compiles by itself, with only the standard library.
type Program struct {
	// Text is formatted as gofmt would.
	Text string
	// Located is the same program with line directives, so that messages and panics
	// give the cells' names and lines.
	Located string
	// Warnings tell of statements that may have changed the program's variables in the notebook.
	Warnings []string
}

// Assemble returns the program that the cells make up, given in the order in which they ran.
func Assemble(cells []Cell) (Program, error) {
	n := &notebook{library: library.New(), untyped: map[int][]statement{}}
	for _, c := range cells {
		n.read(c)
	}
	main := n.latest("main")
	if main == nil {
		return Program{}, errors.New("no cell above declares func main")
	}
	// A pasted program means what it would on its own, if it can stand so.
	if p, err := n.assemble(main.cell); err == nil {
		return p, nil
	}
	return n.assemble(0)
}

// assemble uses the cells from number first on.
func (n *notebook) assemble(first int) (Program, error) {
	items := n.inForce(first)
	info := n.resolve(items)
	needed := newSearch(items, info).run()
	if err := checkInitializers(needed); err != nil {
		return Program{}, err
	}
	imports, err := importsOf(needed, info)
	if err != nil {
		return Program{}, err
	}
	if err := n.vet(write(imports, needed, true)); err != nil {
		return Program{}, err
	}
	text, err := format.Source([]byte(write(imports, needed, false)))
	return Program{Text: string(text), Located: write(imports, needed, true), Warnings: n.lostChanges(needed)}, err
}

// vet returns the first error that the compiler would find in a program.
func (n *notebook) vet(source string) error {
	fset := n.library.FileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err == nil {
		_, err = (&types.Config{Importer: n.library}).Check("main", fset, []*ast.File{file}, nil)
	}
	if err != nil {
		return fmt.Errorf("the cells do not compile as one program: %w", err)
	}
	return nil
}

// checkInitializers refuses a variable whose value was computed from one that has
// been declared again since: the program would compute another value.
func checkInitializers(needed []*item) error {
	for _, it := range needed {
		for _, used := range it.uses {
			if it.keyword == token.VAR && used.keyword == token.VAR && used.cell > it.cell {
				return fmt.Errorf("%s: %s was computed from an earlier %s; run that cell again, or rename one of them",
					it.place(), it.names[0], used.names[0])
			}
		}
	}
	return nil
}
