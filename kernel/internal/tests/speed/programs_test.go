package speed

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
)

// A program is a Go file's path, without ".go".
type program string

func programsIn(t testing.TB, dir string) (programs []program) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no programs in", dir, err)
	}
	for _, path := range paths {
		programs = append(programs, program(strings.TrimSuffix(path, ".go")))
	}
	return programs
}

func (p program) name() string { return filepath.Base(string(p)) }

func (p program) read(t testing.TB, extension string) string {
	return testenv.ReadFile(t, string(p)+extension)
}

// cells returns the program as it would be typed in a notebook: its declarations, and
// then each statement of main, whose variables are so at the top level.
func (p program) cells(t testing.TB) []string {
	source, fset := p.read(t, ".go"), token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	testenv.Must(t, err)
	text := func(n ast.Node) string { return source[fset.Position(n.Pos()).Offset:fset.Position(n.End()).Offset] }
	cells := []string{""}
	for _, decl := range file.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || fn.Name.Name != "main" {
			cells[0] += text(decl) + "\n"
			continue
		}
		for _, s := range fn.Body.List {
			cells = append(cells, text(s)+";") // The semicolon keeps a value from being shown.
		}
	}
	return cells
}

// A function that the compiler left to yaegi would still be right, so only this test
// would tell.
func TestProgramsAreCompiledWhole(t *testing.T) {
	if testing.Short() {
		t.Skip("the programs take minutes under the race detector")
	}
	for _, p := range append(programsIn(t, "testdata"), programsIn(t, "testdata/more")...) {
		t.Run(p.name(), func(t *testing.T) {
			var out strings.Builder
			machine := eval.New(eval.Host{Stdout: &out, Stderr: &out})
			defer machine.Close()
			for _, source := range p.cells(t) {
				if _, err := machine.Run(t.Context(), eval.Cell{Source: source}); err != nil {
					t.Fatal(err)
				}
				if slow := machine.Slow(); len(slow) > 0 {
					t.Fatalf("left to yaegi: %v", slow)
				}
			}
			if want := p.read(t, ".out"); out.String() != want {
				t.Errorf("got %q, want %q", &out, want)
			}
		})
	}
}
