package runner

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// A version is some cells, with the text of in.txt if that changes, and how many cells run for it.
type version struct {
	cells []string
	file  string
	runs  int
}

func v(runs int, cells ...string) version { return version{cells: cells, runs: runs} }

func TestUpdateRunsOnlyWhatItMust(t *testing.T) {
	const read = `data, _ := os.ReadFile("in.txt")`
	const generator = "r := rand.New(rand.NewSource(1))"
	const closure = "next := func() func() int { n := 0; return func() int { n++; return n } }()"
	const sorted, program = "sort.Ints(xs)\nys := []int{0}", "func main() { fmt.Println(xs) }"
	for name, versions := range map[string][]version{
		"prose":        {v(2, "a := 1", "a"), v(0, "> New.", "a := 1", "a")},
		"a value":      {v(4, "a := 1", "b := 2", "a", "b"), v(2, "a := 5", "b := 2", "a", "b")},
		"equal values": {v(2, "a := 1 + 1", "a"), v(1, "a := 2", "a")},
		"an undo":      {v(2, "a := 1", "a"), v(2, "a := 2", "a"), v(0, "a := 1", "a")},
		"a typo":       {v(3, "a := 1", "b := a", "b"), v(1, "a := 1", "b := a +", "b"), v(0, "a := 1", "b := a", "b")},
		"a deletion":   {v(3, "a := 1", "b := 2", "a"), v(0, "a := 1", "a"), v(1, "a")},
		"a move":       {v(4, "a := 1", "b := 2", "a", "b"), v(0, "b := 2", "b", "a := 1", "a")},
		"a write": {
			v(4, "xs := []int{1}", "b := 2", "xs[0]++", "xs"), v(3, "xs := []int{1}", "b := 2", "xs[0] += 2", "xs"), v(2, "xs := []int{1}", "b := 2", "xs"),
		},
		"a sort of an alias": {
			v(4, "xs := []int{2, 1}", "ys := xs", "sort.Ints(ys)", "xs"), v(4, "xs := []int{2, 1}", "ys := xs", "len(ys)", "xs"),
		},
		"a reader":    {v(3, "xs := []int{2, 1}", "xs[0]", "xs"), v(1, "xs := []int{2, 1}", "slices.Max(xs)", "xs")},
		"a closure":   {v(3, closure, "next()", "next() * 2"), v(3, closure, "next() + next()", "next() * 2")},
		"a generator": {v(3, generator, "r.Intn(100)", "r.Intn(1000)"), v(3, generator, "r.Intn(100)", "r.Intn(2000)")},
		"a function":  {v(3, "func f() int { return 1 }", "f()", "2"), v(2, "func f() int { return 3 }", "f()", "2")},
		"a comment in a function": {
			v(3, "func f() int { return 1 }", "xs := []int{f()}", "xs"), v(1, "func f() int {\n\treturn 1 // for now\n}", "xs := []int{f()}", "xs"),
		},
		"an encoder of much data": {
			v(2, "xs := make([]int, 3_000_000)", "json.NewEncoder(os.Stdout).Encode(xs[:1])"), v(1, "xs := make([]int, 3_000_000)", "json.NewEncoder(os.Stdout).Encode(xs[:2])"),
		},
		"a write that does not happen, above a main": {
			v(4, "xs := []int{1, 2}", sorted, "ys[0] += xs[0]", program), v(3, "xs := []int{1, 2}", sorted, "ys[0] += xs[1]", program),
		},
		"a stopwatch": {
			v(3, "start, xs := time.Now(), []int{1}", "start.IsZero()", "xs[0]++"), v(2, "start, xs := time.Now(), []int{1}", "start.IsZero()", "xs[0]--"),
		},
		"a file": {
			{[]string{read, "1", "string(data)"}, "old", 3}, {[]string{read, "1", "string(data)"}, "new", 2}, {[]string{read, "1", "string(data)"}, "new", 0},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := newEditor(t)
			for _, version := range versions {
				if version.file != "" {
					testenv.WriteFile(t, filepath.Join(filepath.Dir(e.file), "in.txt"), version.file)
				}
				got, want := e.notebook(version.cells...), e.notebook(version.cells...)
				gotErr, wantErr := e.live.Update(t.Context(), got), Run(t.Context(), want, Options{File: e.file})
				if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
					t.Errorf("%q differs from a fresh run; the errors are %v and %v", version.cells, gotErr, wantErr)
				}
				if ran := e.live.Snapshot().Ran; ran != version.runs {
					t.Errorf("%q: %d cells ran, want %d", version.cells, ran, version.runs)
				}
			}
		})
	}
}

func TestCompletionLeavesFilesAsTheLastCellDid(t *testing.T) {
	e := newEditor(t)
	const first, last = "var b strings.Builder\nos.WriteFile(`out.txt`, []byte(`first`), 0o600)", "os.WriteFile(`out.txt`, []byte(`last`), 0o600)"
	e.expect(e.start(first, last, "b.WriteByte(1)"), nil)
	e.expect(e.start(first, last), nil) // The worker's b is no longer the notebook's.
	completion, err := e.live.Complete(t.Context(), "b.Le", 4)
	if err != nil || len(completion.Candidates) != 1 || completion.Candidates[0].Text != "Len" {
		t.Errorf("got %v, %v; want Len", completion, err)
	}
	if got := testenv.ReadFile(t, filepath.Join(filepath.Dir(e.file), "out.txt")); got != "last" {
		t.Errorf("the file holds %q", got)
	}
}

func TestRandomValuesAgreeOnceTheyAreMadeAgain(t *testing.T) {
	for _, c := range [][2]string{
		{"xs := rand.Perm(20)", "sort.Ints(xs)"},
		{"r := rand.New(rand.NewSource(time.Now().UnixNano()))\nxs := r.Perm(20)", "xs = nil"},
		{"xs := rand.Perm(20)", `os.Setenv("A", "b")`},
		{"xs := rand.Perm(20)", "%reset"},
	} {
		t.Run(c[1], func(t *testing.T) {
			t.Parallel()
			e := newEditor(t)
			e.expect(e.start(c[0], "fmt.Println(xs)", c[1]), nil)
			e.expect(e.start(c[0], "fmt.Println(xs)", "fmt.Println(xs[:])", c[1]), nil)
			if s := e.live.Snapshot(); printed(s, 1) == "" || printed(s, 1) != printed(s, 2) {
				t.Errorf("one cell shows %q, and the next %q", printed(s, 1), printed(s, 2))
			}
		})
	}
}

// TestUpdateFollowsHiddenWrites edits, deletes and restores the cell between one that makes some
// state and one that shows it.
func TestUpdateFollowsHiddenWrites(t *testing.T) {
	for _, cells := range hiddenWrites(t) {
		t.Run(cells[1], func(t *testing.T) {
			if testing.Short() && strings.Contains(cells[1], "time.Local") {
				t.Skip("the race detector, which runs the short tests, objects to a write to time.Local")
			}
			t.Parallel()
			e, start, write, show := newEditor(t), cells[0], cells[1], cells[2]
			for _, version := range [][]string{
				{start, write, show}, {start, write + "\n", show}, {start, show + "\n"}, {start, write, write + "\n\n", show}, {start, show, write, show + "\n\n"},
			} {
				got, want := e.notebook(version...), e.notebook(version...)
				gotErr := e.live.Update(t.Context(), got)
				wantErr := Run(t.Context(), want, Options{File: filepath.Join(t.TempDir(), filepath.Base(e.file))})
				if gotErr != nil || wantErr != nil {
					t.Fatalf("%q: the errors are %v and %v", version, gotErr, wantErr)
				}
				for i := range want.Cells {
					if !reflect.DeepEqual(got.Cells[i].Outputs, want.Cells[i].Outputs) {
						t.Fatalf("%q: cell %d gives %.300s, and in a fresh run %.300s", version, i+1, fmt.Sprintf("%s", got.Cells[i].Outputs), fmt.Sprintf("%s", want.Cells[i].Outputs))
					}
				}
			}
		})
	}
}

func hiddenWrites(t *testing.T) (notebooks [][]string) {
	for line := range strings.Lines(testenv.ReadFile(t, "testdata/writes.txt")) {
		if cells := strings.Split(strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n"), " | "); len(cells) == 3 {
			notebooks = append(notebooks, cells)
		}
	}
	return notebooks
}
