package excerpt

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite what the cases want")

// A file of testdata is named for its language. It holds a source, and then, under
// each name, what Find gives for it.
func TestFind(t *testing.T) {
	for _, language := range []string{"go", "c", "cpp", "java", "python"} {
		file := filepath.Join("testdata", language+".txtar")
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		source := string(archive.Comment)
		for i, want := range archive.Files {
			got, err := Find(language, source, want.Name)
			if err != nil {
				got = "error: " + err.Error()
			}
			if *update {
				archive.Files[i].Data = []byte(got + "\n")
			} else if got+"\n" != string(want.Data) {
				t.Errorf("%s, %s: got\n%s\nwant\n%s", language, want.Name, got, want.Data)
			}
		}
		if *update {
			if err := os.WriteFile(file, txtar.Format(archive), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		// A file that is saved half-written gives an excerpt of it or an error.
		for end := 0; end < len(source); end += 3 {
			if got, err := Find(language, source[:end], archive.Files[0].Name); err == nil && strings.TrimSpace(got) == "" {
				t.Errorf("%s, cut at %d: got nothing", language, end)
			}
		}
	}
}
