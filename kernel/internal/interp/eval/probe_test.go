package eval_test

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/probe"
)

// watching has a cell that starts with %%watch print each of its steps, and the values at the last.
func (n *notebook) watching(t testing.TB, c eval.Cell) eval.Cell {
	magic, body, _ := strings.Cut(c.Source, "\n")
	words, ok := strings.CutPrefix(magic, "%%watch ")
	if !ok {
		return c
	}
	spec, err := probe.ParseSpec(strings.Fields(words))
	testenv.Must(t, err)
	c.Source, c.Line, c.Watch = body, 2, spec
	c.ShowSteps = func(r *trace.Recording) {
		steps, _ := r.Sample(20)
		for _, s := range steps {
			fmt.Fprintln(&n.stdout, describeStep(s.Make()))
		}
		for _, v := range steps[len(steps)-1].Make().Values {
			fmt.Fprintln(&n.stdout, " ", describeValue(v))
		}
	}
	return c
}

func describeStep(s trace.Step) string {
	text := s.Caption.In(i18n.English)
	if s.Source != nil {
		text += "  @ " + strings.TrimSpace(s.Source.Lines[s.Line])
	}
	if s.Calls != nil {
		text += "  in " + strings.Join(s.Calls, " > ")
	}
	return text
}

// describeValue stars the items that have changed.
func describeValue(v trace.Value) string {
	switch v.Form {
	case trace.AsGrid:
		return fmt.Sprintf("grid %s: %.80s %v", v.Name, v.Text, v.Cursors)
	case trace.AsText:
		return v.Name + ": " + v.Text
	default:
		form := map[trace.Form]string{trace.AsRow: "row", trace.AsTable: "table"}[v.Form]
		return fmt.Sprintf("%s %s%v: %s", form, v.Name, v.Header, lists.Join(v.Items, ", ", func(item trace.Item) string {
			return map[bool]string{true: "*"}[item.Changed] + strings.Join(item.Texts, " ") + strings.TrimSuffix("<"+item.Cursor, "<")
		}))
	}
}

// someVariables returns up to a dozen of the names that a program declares with := or var.
func someVariables(t *testing.T, source string) (names []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	testenv.Must(t, err)
	for n := range ast.Preorder(file) {
		if name, ok := n.(*ast.Ident); ok && name.Obj != nil && name.Obj.Kind == ast.Var && name.Name != "_" && !slices.Contains(names, name.Name) {
			if _, isField := name.Obj.Decl.(*ast.Field); !isField {
				names = append(names, name.Name)
			}
		}
	}
	return names[:min(len(names), 12)]
}

func TestWatchingChangesNoResult(t *testing.T) {
	paths, _ := filepath.Glob("testdata/programs/*.go")
	steps := 0
	for _, path := range paths {
		base, source := strings.TrimSuffix(path, ".go"), read(t, path)
		names := someVariables(t, source)
		if names == nil {
			continue
		}
		t.Run(filepath.Base(base), func(t *testing.T) {
			if name := filepath.Base(base); name == "fused-steps" || name == "map-nil-key-large" {
				testenv.NeedSlow(t) // Each step compares large maps.
			}
			input, _ := os.ReadFile(base + ".in")
			n := newNotebook(t, append([]byte{}, input...))
			_, err := n.Run(t.Context(), eval.Cell{Name: "main.go", Source: source, Watch: &probe.Spec{Names: names}, ShowSteps: func(r *trace.Recording) {
				shown, _ := r.Sample(10)
				for _, s := range shown {
					describeStep(s.Make())
				}
				steps += r.Len()
			}})
			if got, want := n.stdout.take(), read(t, base+".out"); err != nil || got != want || strings.Contains(n.stderr.take(), "unwatched") {
				t.Errorf("%v; got\n%s\nwant\n%s", err, got, want)
			}
		})
	}
	if steps < len(paths) {
		t.Errorf("%d programs gave only %d steps", len(paths), steps)
	}
}

// Watched code puts its watched variables on the heap, which is how the test tells it from the plain.
func TestFunctionsLoseTheirProbes(t *testing.T) {
	n := newNotebook(t, nil)
	const allocations = "var a, b runtime.MemStats\nruntime.ReadMemStats(&a)\nsum(%d)\nruntime.ReadMemStats(&b)\nb.Mallocs-a.Mallocs > 5000"
	n.answer(t, "cell 1", "func sum(n int) (s int) {\nfor i := range n {\nx := i\ns += x\n}\nreturn\n}")
	before := n.answer(t, "cell 2", fmt.Sprintf(allocations, 10000))
	if got := n.answer(t, "cell 3", "%%watch x\n"+fmt.Sprintf(allocations, 10000)); !strings.HasSuffix(got, "true\n") {
		t.Errorf("watched: %s", got)
	}
	if after := n.answer(t, "cell 4", fmt.Sprintf(allocations, 10000)); after != before {
		t.Errorf("allocates: %s before, and %s after", before, after)
	}
}

func TestInterruptedWatchKeepsItsLastSteps(t *testing.T) {
	n := newNotebook(t, nil)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	go func() {
		for n.stdout.take() == "" && ctx.Err() == nil {
			runtime.Gosched()
		}
		interrupt()
	}()
	var steps []trace.Recorded
	_, err := n.Run(ctx, eval.Cell{
		Name: "cell 1", Source: "for i := 0; ; i++ {\nif i == 5000 { fmt.Println() }\n}", Watch: &probe.Spec{Names: []string{"i"}},
		ShowSteps: func(r *trace.Recording) { steps, _ = r.Sample(100) },
	})
	if err == nil || len(steps) < 50 || len(steps) > 100 {
		t.Fatalf("%v, with %d steps", err, len(steps))
	}
	last := steps[len(steps)-trace.LastSteps:]
	if steps[0].Number != 0 || last[len(last)-1].Number-last[0].Number != trace.LastSteps-1 || last[len(last)-1].Make().Caption.In("") != "interrupted" {
		t.Errorf("the steps are %v", steps)
	}
}
