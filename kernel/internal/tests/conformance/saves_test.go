package conformance

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/livepage"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/tests/conformance/randedit"
)

var previewCount = flag.Int("previews", 0, "how many histories of saves to preview (default 10, or 2 with -short)")

// TestPreviewEqualsFreshRun saves each version of a random notebook, and holds the preview's page,
// its controls and the files that cells wrote to those of a fresh run.
func TestPreviewEqualsFreshRun(t *testing.T) {
	count := cmp.Or(*previewCount, 10)
	if testing.Short() {
		count = cmp.Or(*previewCount, 2)
	}
	var ran, ranAfresh atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d histories: after an edit, %d of %d cells ran, so %.0f%% were spared",
			count, ran.Load(), ranAfresh.Load(), 100-100*float64(ran.Load())/float64(ranAfresh.Load()))
		if count > 1 && 2*ran.Load() > ranAfresh.Load() {
			t.Error("too many cells run: running them all would give the right page too")
		}
	})
	for seed := *firstSeed; seed < *firstSeed+uint64(count); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			cells, all := previewHistory(t, seed)
			ran.Add(int64(cells))
			ranAfresh.Add(int64(all))
		})
	}
}

// These histories are among the few in a thousand that have such a case.
func TestPreviewOfRareHistories(t *testing.T) {
	if testing.Short() {
		t.Skip("previews seven histories")
	}
	for name, seed := range map[string]uint64{
		"a constant goes into an alias": 113, "a control writes a file again": 167, "a type changes and comes back": 175,
		"advice on a variable that is declared again": 210, "two notes on main": 578, "a note on main": 635, "input puts a variable back": 782,
	} {
		t.Run(name, func(t *testing.T) { previewHistory(t, seed) })
	}
}

// previewHistory returns how many cells ran after the edits, and how many fresh runs take.
func previewHistory(t *testing.T, seed uint64) (ran, ranAfresh int) {
	t.Parallel()
	p := newPreviewer(t, seed)
	for i, s := range randedit.Saves(seed) {
		if cells, all := p.save(s); i > 0 {
			ran, ranAfresh = ran+cells, ranAfresh+all
		}
	}
	return ran, ranAfresh
}

// A previewer follows the saves of one notebook.
type previewer struct {
	*testing.T
	seed       uint64
	options    runner.Options
	live       *runner.Live
	page       *livepage.Renderer
	files      map[string]string
	transcript string
}

func newPreviewer(t *testing.T, seed uint64) *previewer {
	p := &previewer{T: t, seed: seed, page: livepage.NewRenderer(export.Options{})}
	p.options = runner.Options{
		File: filepath.Join(t.TempDir(), "n.md"), AllowErrors: seed%4 != 0, Display: display.Options{Explore: display.ExploreInOrder, Warn: func(string) {}},
	}
	p.live = runner.NewLive(p.options)
	t.Cleanup(p.live.Close)
	return p
}

func (p *previewer) fail(format string, args ...any) {
	p.Helper()
	p.Fatalf("%s; see %s", fmt.Sprintf(format, args...), save(p.T, p.seed, p.transcript))
}

// save returns how many cells ran, and how many a fresh run takes.
func (p *previewer) save(s randedit.Save) (ran, all int) {
	p.transcript += fmt.Sprintf("======== %s\n%s", s.Edit, s.Markdown)
	fresh := p.options
	fresh.File, fresh.EverySetting = filepath.Join(p.TempDir(), "n.md"), true
	for name, text := range s.Files {
		testenv.WriteFile(p.T, filepath.Join(filepath.Dir(fresh.File), name), text)
		if text != p.files[name] {
			testenv.WriteFile(p.T, filepath.Join(filepath.Dir(p.options.File), name), text)
		}
	}
	p.files = s.Files

	got, want := p.parse(s), p.parse(s)
	if gotErr, wantErr := p.live.Update(p.Context(), got), runner.Run(p.Context(), want, fresh); fmt.Sprint(gotErr) != fmt.Sprint(wantErr) {
		p.fail("the error is %v, and a fresh run's %v", gotErr, wantErr)
	}
	snapshot := p.live.Snapshot()
	if ran = snapshot.Ran; s.Edit == randedit.ProseEdit && ran > 0 {
		p.fail("an edit to prose ran %d cells", ran)
	}
	p.compareFiles(filepath.Dir(fresh.File))
	settings := takeSettings(want)
	p.comparePages(snapshot, want)
	p.comparePanels(got, settings)
	p.compareFiles(filepath.Dir(fresh.File))
	for _, c := range want.Cells {
		all += min(c.Count, 1) + len(c.Values)
	}
	return ran, all
}

func (p *previewer) parse(s randedit.Save) *document.Notebook {
	n, err := document.Parse("n.md", []byte(s.Markdown))
	testenv.Must(p.T, err)
	return n
}

func (p *previewer) compareFiles(freshDir string) {
	got, _ := os.ReadFile(filepath.Join(filepath.Dir(p.options.File), "out.txt"))
	if want := testenv.ReadFile(p.T, filepath.Join(freshDir, "out.txt")); string(got) != want {
		p.fail("the file that cells wrote has %q, and after a fresh run %q", got, want)
	}
}

func (p *previewer) comparePages(snapshot runner.Snapshot, fresh *document.Notebook) {
	for i, c := range fresh.Cells { // This names the cell. It is the page that counts.
		if got, want := describeOutputs(snapshot.Notebook.Cells[i]), describeOutputs(c); got != want {
			p.fail("the cell at line %d gives\n%s\nand in a fresh run\n%s", c.Line, got, want)
		}
	}
	version, err := p.page.Render(snapshot)
	testenv.Must(p.T, err)
	got, err := version.Report()
	testenv.Must(p.T, err)
	want, err := export.HTML(fresh, export.Options{})
	testenv.Must(p.T, err)
	if !bytes.Equal(got, want) {
		p.fail("the page differs: %s", firstDifference(string(got), string(want)))
	}
}

func describeOutputs(c *document.Cell) (text string) {
	for _, o := range c.Outputs {
		switch o := o.(type) {
		case document.Data:
			text += fmt.Sprintf("%s\n", o.Forms[display.MIMEText])
		case document.Stream, document.Failure:
			text += fmt.Sprintln(o)
		}
	}
	return text
}

// takeSettings removes from each panel of a report the views that were made beforehand, and returns them.
func takeSettings(n *document.Notebook) map[[2]int][]document.View {
	settings := map[[2]int][]document.View{}
	for i, c := range n.Cells {
		for j, o := range c.Outputs {
			if panel, ok := o.(document.Panel); ok {
				if len(panel.Settings) > 0 {
					settings[[2]int{i, j}] = panel.Settings
				}
				c.Outputs[j] = document.Panel{ID: panel.ID, First: panel.First}
			}
		}
	}
	return settings
}

// comparePanels moves the slider of each panel to its last setting.
func (p *previewer) comparePanels(n *document.Notebook, settings map[[2]int][]document.View) {
	for _, at := range slices.SortedFunc(maps.Keys(settings), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		panel, _ := n.Cells[at[0]].Outputs[at[1]].(document.Panel)
		want := settings[at][len(settings[at])-1]
		got, err := p.live.Explore(p.Context(), panel.ID, display.Values{want.Controls[0].Label: want.Controls[0].Value})
		if err != nil || !reflect.DeepEqual(got, want) {
			p.fail("the controls at line %d give %+v (%v), and in a report %+v", n.Cells[at[0]].Line, got, err, want)
		}
	}
}
