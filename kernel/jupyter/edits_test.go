package jupyter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
)

func TestJupyterLabEditsCells(t *testing.T) {
	t.Parallel()
	h := newHome(t, self(t))
	h.run(self(t), "convert", "edits.md", "-o", "edits.ipynb")
	page := browsertest.New(t)
	page.Open(h.startLab("edits.ipynb"))

	const panel = `[...jupyterapp.shell.widgets("main")].find(w => w.context)`
	page.Wait(panel + `.sessionContext.session.kernel.status == "idle"`)
	cell := func(i int) string { return fmt.Sprintf("%s.content.widgets[%d]", panel, i) }
	command := func(i int, name string) {
		browsertest.Eval[bool](page, fmt.Sprintf(`%s.content.activeCellIndex = %d, jupyterapp.commands.execute("notebook:%s").then(() => true)`, panel, i, name))
	}
	edit := func(i int, source string) {
		browsertest.Eval[bool](page, fmt.Sprintf("%s.model.sharedModel.setSource(%q), true", cell(i), source))
	}
	run := func(i int, want string) {
		t.Helper()
		command(i, "run-cell")
		got := browsertest.Eval[string](page, "JSON.stringify("+cell(i)+".model.outputs.toJSON())")
		if !strings.Contains(got, want) {
			t.Errorf("cell at %d shows %s, want %s", i, got, want)
		}
	}
	const nothing, two = "[]", `"text/plain":"2"`

	command(0, "run-all-cells")
	edit(0, "type Fish struct{ Size, Age int }")
	run(0, nothing)
	run(2, "rerun cell 2")
	run(3, "rerun cell 2, then cell 6")
	run(1, nothing)
	run(2, nothing)
	run(3, two)

	edit(2, "f := newFish()\ng := 2")
	run(2, nothing)
	browsertest.Eval[bool](page, cell(2)+".editor.setCursorPosition({line: 1, column: 0}), true")
	command(2, "split-cell-at-cursor")
	edit(4, "f.Size*g - 2")
	run(4, two)
	run(2, nothing)
	run(3, nothing)
	run(4, two)

	command(2, "merge-cell-below")
	run(2, nothing)
	run(3, two)
	command(2, "delete-cell")
	run(2, `undefined: f, which went with a deleted cell"`)
}
