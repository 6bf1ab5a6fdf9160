package jupyter

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestKernelspecNamesALastingBinary(t *testing.T) {
	for place, copied := range map[string]bool{
		"go/bin":               false,
		"go-build/project":     false,
		"go-build123/b001/exe": true,
		"cache/ab/" + strings.Repeat("ab", 32) + "-d": true,
	} {
		t.Chdir(t.TempDir())
		binary := filepath.Join(place, "sharkbook")
		must(t, os.MkdirAll(place, 0o755))
		must(t, os.WriteFile(binary, []byte("the program"), 0o755))
		_, _, err := Install("spec", binary)
		must(t, err)
		if copied {
			must(t, os.Remove(binary))
		}

		var spec struct {
			Argv      []string
			Interrupt string `json:"interrupt_mode"`
		}
		data, err := os.ReadFile("spec/kernel.json")
		must(t, err)
		must(t, json.Unmarshal(data, &spec))
		info, err := os.Stat(spec.Argv[0])
		must(t, err)
		executable := info.Mode()&0o100 != 0 || runtime.GOOS == "windows"
		inSpec := filepath.Base(filepath.Dir(spec.Argv[0])) == "spec"
		if !filepath.IsAbs(spec.Argv[0]) || !executable || inSpec != copied || spec.Interrupt != "message" {
			t.Errorf("from %s: mode %v, %s", place, info.Mode(), data)
		}
	}
}

func TestUserDataDir(t *testing.T) {
	for _, test := range []struct{ goos, variable, want string }{
		{"linux", "", "home/.local/share/jupyter"},
		{"linux", "XDG_DATA_HOME", "set/jupyter"},
		{"darwin", "XDG_DATA_HOME", "home/Library/Jupyter"},
		{"windows", "APPDATA", "set/jupyter"},
		{"windows", "JUPYTER_DATA_DIR", "set"},
	} {
		for _, name := range []string{"JUPYTER_DATA_DIR", "XDG_DATA_HOME", "APPDATA"} {
			t.Setenv(name, map[bool]string{true: "set"}[name == test.variable])
		}
		t.Setenv("HOME", "home")
		t.Setenv("USERPROFILE", "home")
		if got, err := userDataDir(test.goos); err != nil || filepath.ToSlash(got) != test.want {
			t.Errorf("%v: got %q, %v", test, got, err)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
