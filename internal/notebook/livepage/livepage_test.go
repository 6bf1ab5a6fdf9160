package livepage

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
)

// A cell is one in some state.
type cell struct {
	document.Cell
	runner.State
}

func code(source string, phase runner.Phase, printed string, tags ...string) cell {
	c := cell{document.Cell{Kind: document.Code, Source: source}, runner.State{Phase: phase}}
	if printed != "" {
		c.Outputs = []document.Output{document.Stream{Stderr: true, Text: printed}}
	}
	for _, tag := range tags {
		c.AddTag(tag)
	}
	return c
}

// sentence has the expression n, whose value is pending unless it is given.
func sentence(start string, phase runner.Phase, value string, tags ...string) cell {
	c := code(start+" `{go} n`.", phase, "", tags...)
	if c.Kind, c.Pending = document.Prose, []string{"n"}; value != "" {
		c.Values, c.Pending = []document.InlineValue{{Code: "n", Text: value}}, nil
	}
	return c
}

func render(t *testing.T, r *Renderer, cells ...cell) *Version {
	t.Helper()
	s := runner.Snapshot{Notebook: &document.Notebook{}}
	for _, c := range cells {
		s.Notebook.Cells, s.States = append(s.Notebook.Cells, &c.Cell), append(s.States, c.State)
	}
	v, err := r.Render(s)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// shown returns the body of the page, and then the label of each mark.
func shown(v *Version) string {
	_, text, _ := strings.Cut(string(export.Join(v.parts)), "<main>")
	text, _, _ = strings.Cut(text, "</main>")
	for _, m := range v.marks {
		text += "<mark>" + m.Label + "</mark>"
	}
	return text
}

func TestWhatIsCarriedOver(t *testing.T) {
	const done, unchecked, waiting, running, unreached = runner.Done, runner.Unchecked, runner.Waiting, runner.Running, runner.Unreached
	flood := code("a", running, "start")
	flood.Latest = "[2000 lines so far; the latest:]\n    secret(1, 2)"
	for _, test := range []struct {
		name          string
		versions      [][]cell
		shows, hasNot string
	}{
		{"below an error", [][]cell{{code("a", done, "one")}, {code("a", unreached, "")}}, "one|<mark>Not current", ""},
		{"being mended", [][]cell{{code("a", done, ""), code("b", unreached, "")}, {code("c", running, ""), code("b", unchecked, "")}}, "<mark>Waiting", "error above"},
		{"never run", [][]cell{{code("a", unreached, "")}}, "<mark>Not run", ""},
		{"edited", [][]cell{{code("a", done, "one")}, {code("b", unchecked, "")}}, "one|<mark>Waiting; the output is not current", ""},
		{"spared", [][]cell{{code("a", done, "one")}, {code("a", unchecked, "")}}, "one", "<mark>"},
		{"once stale", [][]cell{{code("a", done, "one")}, {code("a", waiting, "")}, {code("a", unchecked, "")}}, "one|<mark>Waiting;", ""},
		{"running", [][]cell{{code("a", done, "one")}, {code("a", running, "")}, {code("a", running, "")}}, "one|<mark>Running", ""},
		{"printing", [][]cell{{code("a", done, "one")}, {code("a", running, "two")}}, "two|<mark>Running", "one"},
		{"erased", [][]cell{{code("a", running, "one")}, {code("a", running, "")}}, "<mark>Running", "one"},
		{"silent now", [][]cell{{code("a", done, "one")}, {code("a", done, "")}}, "", "one"},
		{"flood", [][]cell{{flood}}, "start|secret(1, 2)", "so far"},
		{"value", [][]cell{{sentence("It is", done, "42")}, {sentence("So", unchecked, "")}}, "So 42.", ""},
		{"stale value", [][]cell{{sentence("So", done, "42")}, {sentence("So", waiting, "")}, {sentence("So", unreached, "")}}, "So [42?].", ""},
		{"first value", [][]cell{{sentence("So", waiting, "")}}, "So [?].", "{go}"},
		{"Korean", [][]cell{{sentence("상어의 수는", done, "1"), code("a", waiting, "")}}, "<mark>대기 중", ""},

		{"removed while running", [][]cell{{code("secret", running, "secret", "remove-input", "remove-output")}}, "", "secret"},
		{"newly removed", [][]cell{{code("a", done, "secret")}, {code("a", waiting, "", "remove-output")}}, "", "secret"},
		{"in a removed output's place", [][]cell{{code("a", done, "secret", "remove-output")}, {code("b", waiting, "")}}, "", "secret"},
		{"in a removed value's place", [][]cell{{sentence("So", done, "secret", "remove-cell")}, {sentence("But", waiting, "")}}, "", "secret"},
		{"flood beside removed code", [][]cell{{code("secret(1, 2)", done, "", "remove-input"), flood}}, "start", "secret"},
		{
			"quoting removed code that has been edited",
			[][]cell{{code("secret(1, 2)", done, "warning: secret(1, 2) is odd\n", "remove-input")}, {code("b", waiting, "", "remove-input")}}, "is odd", "secret",
		},
	} {
		r, page := NewRenderer(export.Options{}), ""
		for _, cells := range test.versions {
			page = shown(render(t, r, cells...))
		}
		for want := range strings.SplitSeq(test.shows, "|") {
			if !strings.Contains(page, want) || test.hasNot != "" && strings.Contains(page, test.hasNot) {
				t.Errorf("%s: want %q and not %q in\n%s", test.name, want, test.hasNot, page)
			}
		}
	}
}

func TestReportHasOnlyCurrentOutputs(t *testing.T) {
	r := NewRenderer(export.Options{})
	render(t, r, code("a", runner.Done, "first"), code("b", runner.Done, "outdated"))
	page, err := render(t, r, code("a", runner.Done, "first"), code("b", runner.Unreached, "")).Report()
	if err != nil || !strings.Contains(string(page), "<samp>first") || strings.Contains(string(page), "outdated") {
		t.Errorf("got the error %v and the page\n%s", err, page)
	}
}

func TestPatchHoldsOnlyWhatChanged(t *testing.T) {
	r, large := NewRenderer(export.Options{}), code("a", runner.Done, strings.Repeat("large\n", 1000))
	old := render(t, r, sentence("Before", runner.Done, "1"), large)
	v := render(t, r, large, sentence("After", runner.Done, "1"))
	patch, rebuilt := v.PatchFrom(old), ""
	for _, p := range patch.Parts {
		if rebuilt += p.HTML; p.Old != nil {
			rebuilt += old.parts[*p.Old].HTML
		}
	}
	if sent, _ := json.Marshal(patch); len(sent) > 500 || rebuilt != string(export.Join(v.parts)) {
		t.Errorf("the patch %s gives\n%s", sent, rebuilt)
	}
	if parts := v.PatchFrom(v).Parts; parts != nil {
		t.Errorf("with no change, the patch has the parts %v", parts)
	}
}
