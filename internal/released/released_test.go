package released

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sharkbook-go/sharkbook/internal/cli"
)

const module = "github.com/sharkbook-go/sharkbook"

var record = flag.String("record", "", "run the scenarios with this `binary`, named sharkbook, and store its results")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"sharkbook": func() { os.Exit(cli.Main()) },
	})
}

// eachRelease runs a subtest on the folder of each release.
func eachRelease(t *testing.T, test func(t *testing.T, dir string)) {
	releases, err := os.ReadDir("testdata")
	if err != nil || len(releases) == 0 {
		t.Fatalf("no releases in testdata: %v", err)
	}
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) { test(t, filepath.Join("testdata", release.Name())) })
	}
}

func TestAPIIsCompatible(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		var stderr bytes.Buffer
		apidiff := exec.Command("go", "tool", "-modfile=apidiff.mod", "apidiff", "-m", "-incompatible", filepath.Join(dir, "api.zip"), module)
		apidiff.Stderr = &stderr
		changes, err := apidiff.Output()
		if err != nil {
			t.Fatalf("apidiff: %v\n%s", err, &stderr)
		}
		if len(changes) > 0 { // apidiff's exit status is 0 all the same
			t.Errorf("incompatible changes to the exported API:\n%s", changes)
		}
	})
}

func TestScenarios(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		testscript.Run(t, testscript.Params{
			Dir:           dir,
			UpdateScripts: *record != "",
			Setup: func(env *testscript.Env) error {
				// With only sharkbook on PATH, no scenario depends on a Go toolchain.
				path := filepath.SplitList(env.Getenv("PATH"))[0]
				if *record != "" {
					path = filepath.Dir(*record)
				}
				env.Setenv("PATH", path)
				return nil
			},
		})
	})
}
