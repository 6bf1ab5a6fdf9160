package cli

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare with")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"sharkbook": func() { os.Exit(Main(nil)) },
	})
}

// TestScripts runs the scenarios in testdata/script. Besides testscript's own
// commands they have $REPO, the root of the repository, $BIN, the folder that
// holds only sharkbook, and:
//
//	status N PROGRAM ARGS...   run a program and expect the exit status N
//	need PROGRAM...            skip unless they are on PATH; fail under CI
//	slow                       skip the rest unless -slow is given
func TestScripts(t *testing.T) {
	repo, err := filepath.Abs("../..")
	testenv.Must(t, err)
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repo)
			env.Setenv("BIN", filepath.SplitList(env.Getenv("PATH"))[0])
			env.Setenv("GOCACHE", goCache())
			env.Values[testKey{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": scriptStatus,
			"need":   scriptNeed,
			"slow": func(ts *testscript.TestScript, _ bool, _ []string) {
				testenv.NeedSlow(ts.Value(testKey{}).(testscript.T))
			},
		},
	})
}

type testKey struct{}

// goCache is the user's build cache, which a script's empty HOME would hide.
func goCache() string {
	if dir := os.Getenv("GOCACHE"); dir != "" {
		return dir
	}
	dir, _ := os.UserCacheDir()
	return filepath.Join(dir, "go-build")
}

func scriptStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func scriptNeed(ts *testscript.TestScript, _ bool, programs []string) {
	for _, name := range programs {
		if _, err := exec.LookPath(name); err == nil {
			continue
		}
		if testenv.InCI() {
			ts.Fatalf("%s is not on PATH", name)
		}
		ts.Value(testKey{}).(testscript.T).Skip(name + " is not on PATH")
	}
}

func TestEveryCommandHasHelp(t *testing.T) {
	for _, cmd := range newRoot(nil).Commands() {
		if cmd.Short == "" || cmd.Example == "" {
			t.Errorf("%s lacks a summary or an example", cmd.Name())
		}
	}
}
