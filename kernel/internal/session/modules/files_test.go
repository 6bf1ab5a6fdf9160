package modules_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

const fileUsers = `
-- disk/disk.go --
package disk
import ("os"; "path/filepath")
func Open(name string, flags int) { f, _ := os.OpenFile(name, flags, 0o600); f.Close() }
func List(dir string) { os.ReadDir(dir) }
func Walk(dir string) { filepath.WalkDir(dir, func(string, os.DirEntry, error) error { return nil }) }
-- data/a --
-- data/.key --
-- data/.git/HEAD --
-- data/sub/b --
`

func TestFilesThatPackagesUse(t *testing.T) {
	needWorkers(t)
	cases := []struct{ source, reads string }{
		{"import `./disk`", ""},
		{"disk.Open(`data/a`, os.O_RDONLY)", "data/a"},
		{"disk.Open(`data/a`, os.O_RDONLY) // which the cell above has not changed", "data/a"},
		{"disk.List(`data`)", "data data/a data/sub"},
		{"disk.Walk(`data`)", "data data/a data/sub data/sub/b"},
		{"disk.Open(`out`, os.O_WRONLY|os.O_CREATE|os.O_TRUNC)", ""},
	}
	var cells []kernel.Cell
	for _, c := range cases {
		cells = append(cells, kernel.Cell{Name: c.source, Source: c.source})
	}
	dir, err := filepath.EvalSymlinks(unpack(t, fileUsers))
	must(err)
	pass, err := open(t, dir).Begin(t.Context(), "", cells, func(string) {})
	must(err)
	for range cells {
		must(pass.Next(t.Context(), func() {}, func(display.Output) {}))
	}
	for i, u := range pass.Uses() {
		var names []string
		for _, path := range slices.Sorted(slices.Values(u.Files)) {
			name, _ := filepath.Rel(dir, path)
			names = append(names, filepath.ToSlash(name))
		}
		if got := strings.Join(names, " "); got != cases[i].reads {
			t.Errorf("%s reads %q, want %q", cases[i].source, u.Files, cases[i].reads)
		}
	}
}
