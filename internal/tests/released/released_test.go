package released

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sharkbook-go/sharkbook/internal/cli"
)

var record = flag.String("record", "", "run the scenarios with this `binary`, named sharkbook, and store its results")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"sharkbook": func() { os.Exit(cli.Main(nil)) },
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

func TestShownNamesCompile(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		if out, err := exec.Command("go", "build", "-gcflags=-e", filepath.Join(dir, "shown.go")).CombinedOutput(); err != nil {
			t.Errorf("a program that follows the release's manual does not compile: %v\n%s", err, out)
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
