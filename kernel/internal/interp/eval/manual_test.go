package eval_test

import (
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
)

// manualRows returns the rows that have an example, from the table under a
// heading of the page on differences from Go.
func manualRows(t *testing.T, heading string) (rows [][]string) {
	_, section, _ := strings.Cut(read(t, "../../../../docs/language.md"), "## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for line := range strings.Lines(section) {
		columns := strings.Split(strings.Trim(line, "| \n"), " | ")
		if len(columns) > 1 && strings.HasPrefix(columns[1], "`") {
			for i := range columns {
				columns[i] = strings.Trim(columns[i], "`")
			}
			rows = append(rows, columns)
		}
	}
	if len(rows) == 0 {
		t.Fatalf("no examples under %q", heading)
	}
	return rows
}

func TestManualRefusals(t *testing.T) {
	wide := "func f(" + strings.Repeat("int, ", 129) + ") {}"
	for _, row := range append(manualRows(t, "Refused before the cell runs"), []string{"", wide, "pass a struct"}) {
		n := newNotebook(t, nil)
		failure := n.failure(t.Context(), t, "fmt.Println(`ran`)\n"+row[1])
		if failure.Kind != eval.KindUnsupported || !strings.HasPrefix(failure.Message, "cell:2:") ||
			!strings.Contains(failure.Message, row[2]) || n.stdout.take() != "" {
			t.Errorf("%s\ngot %v, want a refusal on line 2 that says %q", row[1], failure, row[2])
		}
	}
}

func TestManualLateRefusals(t *testing.T) {
	for _, row := range manualRows(t, "Refused when reached") {
		failure := newNotebook(t, nil).failure(t.Context(), t, row[1])
		if failure.Kind != eval.KindPanic || !strings.Contains(failure.Message, "not supported") {
			t.Errorf("%s\ngot %v, want a panic that refuses", row[1], failure)
		}
	}
}

func TestManualDifferences(t *testing.T) {
	for _, row := range manualRows(t, "Different where Go does not say") {
		newNotebook(t, nil).must(t, row[1], row[2])
	}
}

// Cells are Go 1.26, whichever release built the kernel. The wording is that release's.
func TestNewerGoIsACompileError(t *testing.T) {
	for _, source := range []string{
		"type In struct{ X int }\ntype Out struct{ In }\nOut{X: 1}",
		"type T int\n\nfunc (T) Generic[E any]() {}",
	} {
		failure := newNotebook(t, nil).failure(t.Context(), t, source)
		if failure.Kind != eval.KindCompile || !strings.HasPrefix(failure.Message, "cell:3:") {
			t.Errorf("%s\ngot %v, want a compile error on line 3", source, failure)
		}
	}
}
