package wholefile

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
)

func TestOnlyAbandonedTemporaryFilesAreCleared(t *testing.T) {
	inEmptyFolder(t)
	personWrites(t, ".sharkbook-KILLED2345", "half")
	personWrites(t, ".sharkbook-notes.json", "mine")
	inUse, err := os.Create(".sharkbook-WRITING234")
	if err != nil {
		t.Fatal(err)
	}
	lock(inUse)
	weWrite(t, "a", "first", "")
	expectFolder(t, map[string]string{"a": "first", ".sharkbook-notes.json": "mine", ".sharkbook-WRITING234": ""})

	inUse.Close()
	if err := Create("b", []byte("new")); err != nil {
		t.Fatal(err)
	}
	expectFolder(t, map[string]string{"a": "first", "b": "new", ".sharkbook-notes.json": "mine"})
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
	if err != nil {
		t.Fatal(err)
	}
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
