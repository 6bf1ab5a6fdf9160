package program_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var update = flag.Bool("update", false, "rewrite what the cases want")

// A file of testdata is a notebook: its cells in order, and then "want", the file that
// %program writes after them, or else its error.
func TestAssemble(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(file)
			testenv.Must(t, err)
			last := len(archive.Files) - 1
			got := programOf(t, archive.Files[:last])
			if *update {
				archive.Files[last].Data = []byte(got)
				testenv.Must(t, os.WriteFile(file, txtar.Format(archive), 0o666))
			}
			if want := string(archive.Files[last].Data); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

// programOf runs the cells, any of which may fail, and returns what %program makes of them.
func programOf(t *testing.T, cells []txtar.File) string {
	dir := t.TempDir()
	session, err := kernel.NewSession(kernel.Options{Dir: dir})
	testenv.Must(t, err)
	defer session.Close()
	for _, f := range append(cells[:len(cells):len(cells)], txtar.File{Name: "last", Data: []byte("%program out.go")}) {
		err = session.Execute(t.Context(), kernel.Cell{Name: f.Name, Source: string(f.Data)}, func(display.Output) {})
	}
	text, _ := os.ReadFile(filepath.Join(dir, "out.go"))
	if err != nil {
		return string(text) + "error: " + err.Error() + "\n"
	}
	return string(text)
}
