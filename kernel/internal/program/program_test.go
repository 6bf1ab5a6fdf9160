package program

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"
)

// A file of testdata is a notebook: its cells in order, and then "want", the
// program with any warnings, or else the error.
func TestAssemble(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			last := len(archive.Files) - 1
			var cells []Cell
			for _, f := range archive.Files[:last] {
				cells = append(cells, Cell{Name: f.Name, Source: string(f.Data), Line: 1})
			}
			p, err := Assemble(cells)
			got := p.Text
			for _, warning := range p.Warnings {
				got += "warning: " + warning + "\n"
			}
			if err != nil {
				got = "error: " + err.Error() + "\n"
			}
			if *update {
				archive.Files[last].Data = []byte(got)
				if err := os.WriteFile(file, txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if want := string(archive.Files[last].Data); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

var update = flag.Bool("update", false, "rewrite what the cases want")
