package library_test

import (
	"go/build"
	"go/types"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
)

const display = "github.com/sharkbook-go/sharkbook/kernel/display"

func TestOurNamesAreDocumented(t *testing.T) {
	lib := library.New()
	for _, path := range lib.Paths() {
		if !lib.IsOurs(path) {
			continue
		}
		names := []string{""}
		scope := mustImport(t, lib, path).Scope()
		for _, name := range scope.Names() {
			obj := scope.Lookup(name)
			if !obj.Exported() {
				continue
			}
			names = append(names, name)
			if named, ok := obj.Type().(*types.Named); ok && named.Obj() == obj {
				for method := range named.Methods() {
					if method.Exported() {
						names = append(names, name+"."+method.Name())
					}
				}
			}
		}
		for _, name := range names {
			if lib.Doc(path, name) == "" {
				t.Errorf("%s has no doc comment on %q", path, name)
			}
		}
	}
}

// moveGo makes it look as if the Go that built the test were gone.
func moveGo(t *testing.T) {
	root := build.Default.GOROOT
	t.Cleanup(func() { build.Default.GOROOT = root })
	build.Default.GOROOT = t.TempDir()
}

func TestDocsWithoutGo(t *testing.T) {
	moveGo(t)
	t.Setenv("PATH", "")
	lib := library.New()
	if doc := lib.Doc("strings", "Repeat"); doc != "" {
		t.Errorf("the standard library's text is embedded: %q", doc)
	}
	if doc := lib.Doc(display, "Bundle.Alt"); !strings.HasPrefix(doc, "Alt ") {
		t.Errorf("our own is %q", doc)
	}
}

func TestDocsFromGoOnPath(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("go is not on PATH")
	}
	moveGo(t)
	if doc := library.New().Doc("strings", "Builder.Len"); !strings.HasPrefix(doc, "Len ") {
		t.Errorf("got %q", doc)
	}
}

func TestManualListsEveryPackage(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/packages.md")
	testenv.Must(t, err)
	for _, path := range library.New().Paths() {
		if !strings.Contains(string(manual), "`"+path+"`") {
			t.Errorf("docs/packages.md lacks %s", path)
		}
	}
}
