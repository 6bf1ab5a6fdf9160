package wholefile

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

func TestOnlyAbandonedTemporaryFilesAreCleared(t *testing.T) {
	inEmptyFolder(t)
	testenv.WriteFile(t, ".sharkbook-KILLED2345", "half")
	testenv.WriteFile(t, ".sharkbook-notes.json", "mine")
	inUse, err := os.Create(".sharkbook-WRITING234")
	testenv.Must(t, err)
	lock(inUse)
	weWrite(t, "a", "first", "")
	expectFolder(t, map[string]string{"a": "first", ".sharkbook-notes.json": "mine", ".sharkbook-WRITING234": ""})

	inUse.Close()
	testenv.Must(t, Create("b", []byte("new")))
	expectFolder(t, map[string]string{"a": "first", "b": "new", ".sharkbook-notes.json": "mine"})
}

// The child copies its standard input, which stays open, and so is killed in mid-write.
func TestNextWriteClearsWhatAKillLeft(t *testing.T) {
	const childVariable = "WHOLEFILE_TEST_CHILD"
	if os.Getenv(childVariable) != "" {
		t.Fatal(viaTemp("a", waitingInput{}, nil, os.Rename))
	}
	program, err := os.Executable()
	testenv.Must(t, err)
	inEmptyFolder(t)
	testenv.WriteFile(t, "a", "old")
	child := exec.CommandContext(t.Context(), program, "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), childVariable+"=1")
	_, stdinErr := child.StdinPipe()
	stdout, stdoutErr := child.StdoutPipe()
	testenv.Must(t, errors.Join(stdinErr, stdoutErr, child.Start()))
	if _, err := stdout.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	weWrite(t, "b", "first", "")
	if temps, _ := filepath.Glob(tempPrefix + "*"); len(temps) != 1 {
		t.Errorf("a living writer has the temporary files %v, want one", temps)
	}

	testenv.Must(t, child.Process.Kill())
	_ = child.Wait() // reports the kill
	weWrite(t, "b", "second", "")
	expectFolder(t, map[string]string{"a": "old", "b": "second"})
}

// waitingInput is standard input, and says on standard output when it is read.
type waitingInput struct{}

func (waitingInput) Seek(int64, int) (int64, error) { return 0, nil }

func (waitingInput) Read(p []byte) (int, error) {
	fmt.Println("reading")
	return os.Stdin.Read(p)
}

func TestWriterOutlivesTheClearingOfItsFile(t *testing.T) {
	inEmptyFolder(t)
	cleared := false
	err := viaTemp("a", strings.NewReader("whole"), nil, func(temp, name string) error {
		if !cleared {
			cleared = true
			clearAbandoned("")
		}
		return os.Rename(temp, name)
	})
	testenv.Must(t, err)
	expectFolder(t, map[string]string{"a": "whole"})
}

func TestSavesAtOnceLeaveOneFile(t *testing.T) {
	inEmptyFolder(t)
	var savers sync.WaitGroup
	for i := range 20 {
		savers.Go(func() {
			if err := Save("a", fmt.Append(nil, i)); err != nil {
				t.Error(err)
			}
		})
	}
	savers.Wait()
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the folder holds %v, want one file", entries)
	}
}
