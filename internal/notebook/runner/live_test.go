package runner

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/tests/gatetest"
)

// An editor gives a Live the versions of a notebook.
type editor struct {
	*testing.T
	live    *Live
	file    string
	changed chan struct{}
}

func newEditor(t *testing.T) *editor {
	e := &editor{T: t, file: filepath.Join(t.TempDir(), "note.md"), changed: make(chan struct{}, 1)}
	e.live = NewLive(Options{File: e.file, Changed: func() {
		select {
		case e.changed <- struct{}{}:
		default:
		}
	}})
	t.Cleanup(e.live.Close)
	return e
}

// notebook makes one of cells, of which those that start with "> " are prose.
func (e *editor) notebook(cells ...string) *document.Notebook {
	var text strings.Builder
	for _, c := range cells {
		if strings.HasPrefix(c, "> ") {
			fmt.Fprintf(&text, "%s\n\n", c)
		} else {
			fmt.Fprintf(&text, "```go\n%s\n```\n\n", c)
		}
	}
	n, err := document.Parse(e.file, []byte(text.String()))
	if err != nil {
		e.Fatal(err)
	}
	return n
}

func (e *editor) start(cells ...string) <-chan error {
	return e.live.Start(e.Context(), e.notebook(cells...))
}

func (e *editor) expect(ended <-chan error, want error) {
	e.Helper()
	if err := <-ended; !errors.Is(err, want) {
		e.Fatalf("the update gave %v, want %v", err, want)
	}
}

func (e *editor) await(holds func(Snapshot) bool) Snapshot {
	for {
		if s := e.live.Snapshot(); holds(s) {
			return s
		}
		<-e.changed
	}
}

func printed(s Snapshot, cell int) (text string) {
	for _, o := range s.Notebook.Cells[cell].Outputs {
		if stream, ok := o.(document.Stream); ok {
			text += stream.Text
		}
	}
	return text
}

func phases(s Snapshot) (all []Phase) {
	for _, state := range s.States {
		all = append(all, state.Phase)
	}
	return all
}

func TestUpdateEqualsRun(t *testing.T) {
	e := newEditor(t)
	for _, cells := range [][]string{
		{"n := 6", "> It is `{go} n * 7`.", `display.Update("id", 1)`, `display.Update("id", n)`},
		{"> New.", "n := 6", "> So `{go} n * 7`.", `display.Update("id", 1)`, `display.Update("id", n)`},
		{"n := 7", "missing()", "> `{go} n`", "n"},
		{"> The error moves down.", "n := 7", "missing()", "> `{go} n`", "n"},
		{"n := 7", "> `{go} n := 1`", "n"},
		{"n"},
	} {
		got, want := e.notebook(cells...), e.notebook(cells...)
		gotErr, wantErr := e.live.Update(t.Context(), got), Run(t.Context(), want, Options{File: e.file})
		if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(e.live.Snapshot().Notebook, want) {
			t.Errorf("%q differs from a fresh run; the errors are %v and %v", cells, gotErr, wantErr)
		}
	}
}

func TestEditToProseLeavesARunningCellAlone(t *testing.T) {
	e, gate := newEditor(t), gatetest.New(t)
	long := "fmt.Println(\"so far\")\n" + gate.Code + "\nfmt.Println(\"end\")"
	first := e.start("n := 1", long, "n")
	gate.Await()
	e.await(func(s Snapshot) bool { return printed(s, 1) != "" })

	second, third := e.start("> Once.", "n := 1", long, "n"), e.start("> Twice.", "n := 1", long, "n")
	s := e.live.Snapshot()
	if s.Notebook.Cells[0].Source != "> Twice." || printed(s, 2) != "so far\n" || s.Ended || !slices.Equal(phases(s), []Phase{Done, Done, Running, Waiting}) {
		t.Errorf("after the saves, the phases are %v, and the long cell shows %q", phases(s), printed(s, 2))
	}
	gate.Open()
	e.expect(first, ErrSuperseded)
	e.expect(second, ErrSuperseded)
	e.expect(third, nil)
	if text := printed(e.live.Snapshot(), 2); text != "so far\nend\n" || gate.Arrivals() != 1 {
		t.Errorf("the long cell ran %d times, and shows %q", gate.Arrivals(), text)
	}

	e.live.Reset()
	e.expect(e.start("> Twice.", "n := 1", long, "n"), nil)
	if gate.Arrivals() != 2 {
		t.Errorf("with a reset, the long cell ran %d times", gate.Arrivals())
	}
}

func TestEditAboveInterruptsARunningCell(t *testing.T) {
	e, gate := newEditor(t), gatetest.New(t)
	long := gate.Code + "\nfmt.Println(n)"
	first := e.start("n := 1", long)
	gate.Await()
	second := e.start("n := 2", long)
	e.expect(first, ErrSuperseded)
	gate.Await()
	third := e.start("n := 1", long) // an undo does not bring back the interruption
	e.expect(second, ErrSuperseded)
	gate.Open()
	e.expect(third, nil)
	if text := printed(e.live.Snapshot(), 1); text != "1\n" {
		t.Errorf("got %q", text)
	}
}

func TestChangedFileInterruptsARunningCell(t *testing.T) {
	e, gate := newEditor(t), gatetest.New(t)
	save := func(text string) <-chan error {
		if err := os.WriteFile(filepath.Join(filepath.Dir(e.file), "a.txt"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return e.start("%show a.txt", gate.Code)
	}
	first := save("old")
	gate.Await()
	second := save("newer")
	e.expect(first, ErrSuperseded)
	gate.Open()
	e.expect(second, nil)
	if outputs := e.live.Snapshot().Notebook.Cells[0].Outputs; !strings.Contains(string(outputs[0].(document.Data).Forms["text/plain"]), "newer") {
		t.Errorf("got %s", outputs)
	}
}

func TestSnapshotTellsOfProgressAndOfAFlood(t *testing.T) {
	e, gate := newEditor(t), gatetest.New(t)
	e.start("for i := range 2000 { fmt.Println(i) }\n"+gate.Code, "babyshark.Sweep{Boards: 1000000, Size: 20}.Run()")
	e.await(func(s Snapshot) bool { return strings.HasSuffix(s.States[0].Latest, "1999") })
	gate.Open()
	s := e.await(func(s Snapshot) bool { return s.Ended || s.States[1].Done > 0 })
	if state := s.States[1]; state.Phase != Running || state.Total != 1000000 || s.States[0].Latest != "" {
		t.Errorf("got the states %+v and the error %v", s.States, s.Err)
	}
}
