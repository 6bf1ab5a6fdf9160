package wholefile

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// inEmptyFolder moves the test to a new folder, with a cache and a temporary
// folder of its own.
func inEmptyFolder(t *testing.T) {
	work, elsewhere := t.TempDir(), t.TempDir()
	t.Chdir(work)
	setCache(t, elsewhere)
	setTemp(t, elsewhere)
}

func setCache(t *testing.T, dir string) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, dir)
	}
}

func setTemp(t *testing.T, dir string) {
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
}

func weWrite(t *testing.T, name, text, wantBackup string) {
	t.Helper()
	if backup, err := (Origin{}).Write(name, []byte(text)); backup != wantBackup || err != nil {
		t.Fatalf("writing %q to %s: got the backup %q and %v, want %q", text, name, backup, err, wantBackup)
	}
}

func link(t *testing.T, name, target string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip(err)
	}
}

func expectFolder(t *testing.T, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		data, _ := os.ReadFile(entry.Name())
		got[entry.Name()] = string(data)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestOnlyWhatAPersonWroteIsBackedUp(t *testing.T) {
	inEmptyFolder(t)
	testenv.WriteFile(t, "a", "draft")
	weWrite(t, "a", "first", "a.bak")
	weWrite(t, "a", "second", "")
	testenv.WriteFile(t, "a", "Second")
	weWrite(t, "a", "third", "a.2.bak")
	testenv.WriteFile(t, "a", "draft")
	weWrite(t, "a", "fourth", "a.bak")
	absolute, _ := filepath.Abs("a")
	weWrite(t, absolute, "fifth", "")
	expectFolder(t, map[string]string{"a": "fifth", "a.bak": "draft", "a.2.bak": "Second"})

	original, _ := os.Stat("a")
	if backup, _ := os.Stat("a.bak"); backup.Mode() != original.Mode() {
		t.Errorf("the backup of a file with the mode %v has %v", original.Mode(), backup.Mode())
	}
}

func TestWritingTheSameBytesDoesNotMakeAFileOurs(t *testing.T) {
	inEmptyFolder(t)
	testenv.WriteFile(t, "a", "draft")
	weWrite(t, "a", "draft", "")
	weWrite(t, "a", "output", "a.bak")
}

func TestBackupsAndSymbolicLinks(t *testing.T) {
	inEmptyFolder(t)
	testenv.WriteFile(t, "target", "draft")
	link(t, "a", "target")
	link(t, "a.bak", "target")
	weWrite(t, "a", "first", "a.2.bak")
	weWrite(t, "target", "second", "")
	expectFolder(t, map[string]string{"target": "second", "a": "second", "a.bak": "second", "a.2.bak": "draft"})
}

func TestWriteFollowsADanglingLink(t *testing.T) {
	inEmptyFolder(t)
	link(t, "a", "b")
	link(t, "b", "target")
	weWrite(t, "a", "first", "")
	weWrite(t, "a", "second", "")
	expectFolder(t, map[string]string{"a": "second", "b": "second", "target": "second"})

	link(t, "loop", "loop")
	if err := Write("loop", nil); err == nil {
		t.Error("a link that leads to itself was replaced")
	}
}

func TestWithoutACache(t *testing.T) {
	inEmptyFolder(t)
	unusable := filepath.Join(t.TempDir(), "file")
	testenv.WriteFile(t, unusable, "")
	for _, cache := range []string{"", unusable} {
		setCache(t, cache)
		weWrite(t, "a", "first", "")
		weWrite(t, "a", "second", "")
	}

	// With nowhere to keep records, every file counts as a person's.
	setTemp(t, unusable)
	weWrite(t, "a", "third", "a.bak")
}

func TestNoBackupMeansNoWrite(t *testing.T) {
	inEmptyFolder(t)
	name := strings.Repeat("n", 254) // leaves no room for ".bak"
	testenv.WriteFile(t, name, "draft")
	if _, err := (Origin{}).Write(name, []byte("output")); err == nil {
		t.Error("got no error")
	}
	expectFolder(t, map[string]string{name: "draft"})
}

func TestIsTaken(t *testing.T) {
	inEmptyFolder(t)
	weWrite(t, "ours", "old", "")
	weWrite(t, "edited", "old", "")
	testenv.WriteFile(t, "edited", "retouched")
	testenv.WriteFile(t, "same", "new")
	link(t, "dangling", "nowhere")
	for name, want := range map[string]bool{"absent": false, "ours": false, "same": false, "edited": true, "dangling": true, ".": true} {
		if got := IsTaken(name, []byte("new")); got != want {
			t.Errorf("IsTaken(%q) = %v, want %v", name, got, want)
		}
	}
}

func TestRecordsOfRemovedFilesArePruned(t *testing.T) {
	inEmptyFolder(t)
	weWrite(t, "kept here.md", "one", "")
	weWrite(t, "gone.md", "one", "")
	_, records := recordPaths("gone.md")
	yesterday := time.Now().Add(-25 * time.Hour)
	testenv.Must(t, errors.Join(os.Remove("gone.md"), os.Chtimes(filepath.Join(filepath.Dir(records[0]), pruneStamp), yesterday, yesterday)))
	weWrite(t, "new.md", "one", "")
	if _, err := os.Stat(records[0]); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the record of a removed file: got %v, want it gone", err)
	}
	weWrite(t, "kept here.md", "two", "")
}

func TestWhatCannotBeMadeAgainIsBackedUp(t *testing.T) {
	for name, test := range map[string]struct {
		old, new   Origin
		between    func() error
		wantBackup bool
	}{
		"a run after a run":              {old: Origin{"p", SavedOutputs, 0}, new: Origin{"./p", SavedOutputs, 0}},
		"a run after a conversion":       {old: Origin{"p", Plain, 0}, new: Origin{"p", SavedOutputs, 0}},
		"a conversion after a run":       {old: Origin{"p", SavedOutputs, 0}, new: Origin{"p", Plain, 0}, wantBackup: true},
		"another notebook's outputs":     {old: Origin{"p", SavedOutputs, 0}, new: Origin{"q", SavedOutputs, 0}, wantBackup: true},
		"a conversion over a post":       {old: Origin{"p", Rendering, 0}, new: Origin{"p", Plain, 0}, wantBackup: true},
		"another notebook's report":      {old: Origin{"p", Rendering, 0}, new: Origin{"q", Rendering, 0}},
		"a report after an edit":         {old: Origin{"p", Rendering, 0}, new: Origin{"p", Rendering, 0}, between: func() error { return os.Truncate("p", 1) }},
		"the last copy of a notebook":    {old: Origin{"p", Plain, 0}, new: Origin{"q", Plain, 0}, between: func() error { return os.Remove("p") }, wantBackup: true},
		"the last copy of an older text": {old: Origin{"p", Plain, 0}, new: Origin{"q", Plain, 0}, between: func() error { return os.Truncate("p", 1) }, wantBackup: true},
		"a Save after a Save":            {old: Origin{Kind: SavedValue}, new: Origin{Kind: SavedValue}},
		"another notebook's Save":        {old: Origin{"p", SavedValue, 0}, new: Origin{"q", SavedValue, 0}, wantBackup: true},
		"a run that fails":               {old: Origin{"p", SavedOutputs, 0}, new: Origin{"p", SavedOutputs, 1}, wantBackup: true},
		"a run that fails sooner":        {old: Origin{"p", Rendering, 1}, new: Origin{"p", Rendering, 2}, wantBackup: true},
		"a run that fails as before":     {old: Origin{"p", Rendering, 2}, new: Origin{"p", Rendering, 2}},
		"a failed run over a conversion": {old: Origin{"p", Plain, 0}, new: Origin{"p", SavedOutputs, 1}},
		"a Save over a report":           {old: Origin{"p", Rendering, 0}, new: Origin{Kind: SavedValue}, wantBackup: true},
		"a report over a Save":           {old: Origin{Kind: SavedValue}, new: Origin{"p", Rendering, 0}, wantBackup: true},
	} {
		t.Run(name, func(t *testing.T) {
			inEmptyFolder(t)
			testenv.WriteFile(t, "p", "one notebook")
			testenv.WriteFile(t, "q", "another")
			_, err := test.old.Write("out", []byte("old"))
			if test.between != nil {
				err = errors.Join(err, test.between())
			}
			testenv.Must(t, err)
			if _, err := test.new.Write("out", []byte("new")); err != nil {
				t.Fatal(err)
			}
			if kept, _ := os.ReadFile("out.bak"); (string(kept) == "old") != test.wantBackup {
				t.Errorf("the backup holds %q; want one: %v", kept, test.wantBackup)
			}
		})
	}
}
