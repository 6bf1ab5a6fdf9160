package replay

// A file that a cell reads is either one that a cell above has written, and then a name like
// any other, or else one that is known by its stamp.

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// A fileRead is a file as a run found it.
type fileRead struct {
	path string
	// version is that of a cell's write, or "" if there was none.
	version string
	// stamp is what it had. later is what cells have made of it since, which is no edit.
	stamp, later string
}

// A fileWrite is a file as a piece left it.
type fileWrite struct {
	path, stamp string
	// replaces says that it owes nothing to what was there.
	replaces bool
}

// files knows how the files stand.
type files struct {
	dir, own string
	// left holds the stamp that cells have left each file with.
	left map[string]string
	// reads are those of the cells that have had their turn in this pass.
	reads []*fileRead
	known map[string]knownStamp

	// folder counts the changes in the notebook's folder, whose stamp the last pass left.
	folder      int
	folderStamp string
}

// A knownStamp spares reading a file that has the same size and time.
type knownStamp struct {
	info  fs.FileInfo
	stamp string
}

func newFiles(dir, own string) files {
	dir, _ = filepath.Abs(dir)
	own, _ = filepath.Abs(own)
	return files{dir: dir, own: own, left: map[string]string{}, known: map[string]knownStamp{}}
}

// clockStep is more than the step of any file system's clock.
const clockStep = 2 * time.Second

func (f *files) stamp(path string) string {
	info, err := os.Stat(path)
	if known, ok := f.known[path]; ok && err == nil && os.SameFile(info, known.info) && info.Size() == known.info.Size() &&
		info.ModTime().Equal(known.info.ModTime()) {
		return known.stamp
	}
	stamp := record.Stamp(path)
	if err == nil && time.Since(info.ModTime()) > clockStep {
		f.known[path] = knownStamp{info, stamp}
	}
	return stamp
}

// begin starts a pass, and returns the files that cells wrote and that have changed since.
func (f *files) begin() (changed []string) {
	f.reads = nil
	for path, stamp := range f.left {
		if now := f.stamp(path); now != stamp {
			changed, f.left[path] = append(changed, path), now
		}
	}
	if f.folderStamp != "" {
		if now, _ := f.stampFolder(); now != f.folderStamp {
			f.folder, f.folderStamp = f.folder+1, now
		}
	}
	return changed
}

// end ends a pass. If cells may use any file, it returns the patterns of those to follow.
func (f *files) end(anyFile bool) (patterns []string) {
	if f.folderStamp = ""; anyFile {
		f.folderStamp, patterns = f.stampFolder()
	}
	return patterns
}

// mostInFolder is how many entries of the notebook's folder, and of those in it, are followed.
const mostInFolder = 2000

// walk visits the files in the notebook's folder, but for the notebook and what editors keep
// beside it. It returns a pattern for each folder.
func (f *files) walk(visit func(path string, info fs.FileInfo)) (patterns []string) {
	count := 0
	for pending := []string{f.dir}; len(pending) > 0 && count < mostInFolder; pending = pending[1:] {
		patterns = append(patterns, filepath.Join(pending[0], "*"))
		entries, _ := os.ReadDir(pending[0])
		for _, entry := range entries {
			name, path := entry.Name(), filepath.Join(pending[0], entry.Name())
			info, err := os.Stat(path)
			switch count++; {
			case err != nil || path == f.own || strings.ContainsAny(name[:1], ".#") || strings.HasSuffix(name, "~"):
			case entry.IsDir():
				pending = append(pending, path)
			default:
				visit(path, info)
			}
		}
	}
	return patterns
}

// stampFolder returns what changes with any file in the notebook's folder, and the patterns of those.
func (f *files) stampFolder() (stamp string, patterns []string) {
	var parts []string
	patterns = f.walk(func(path string, info fs.FileInfo) {
		parts = append(parts, fmt.Sprint(path, info.Size(), info.ModTime().UnixNano()))
	})
	return record.Digest(parts...), patterns
}

// elsewhere is the path that stands for all that native code and other programs may have written unseen.
const elsewhere = ""

// changedSince returns what native code or another program may have written since some time.
func (f *files) changedSince(start time.Time) []record.Access {
	const tick = 10 * time.Millisecond // by which a file's time may lag
	changed := []record.Access{{Path: elsewhere, Use: shim.ChangesFile}}
	f.walk(func(path string, info fs.FileInfo) {
		if info.ModTime().After(start.Add(-tick)) && !info.ModTime().After(time.Now()) {
			changed = append(changed, record.Access{Path: path, Use: shim.ChangesFile})
		}
	})
	return changed
}

// readsOf returns the files that a piece read, apart from those that it had written first.
func (p *Pass) readsOf(accesses []record.Access) (reads []*fileRead) {
	seen := record.Set{}
	for _, a := range accesses {
		if a.Use == shim.ReadsFile && !seen[a.Path] {
			read := &fileRead{path: a.Path, stamp: a.Stamp, later: a.Stamp}
			if w := p.names[record.FileName(a.Path)]; w != nil {
				read.version = w.Version
			}
			reads = append(reads, read)
		}
		seen[a.Path] = seen[a.Path] || a.Use != shim.ChangesFile
	}
	for _, a := range accesses {
		for _, read := range reads {
			if a.Use != shim.ReadsFile && (read.path == a.Path || read.path == filepath.Dir(a.Path)) {
				read.later = p.files.stamp(read.path)
			}
		}
	}
	return reads
}

// holds reports whether a file would be read as it was. w is the last write to it, or nil.
func (f *files) holds(read *fileRead, w *write) bool {
	if w != nil || read.version != "" {
		return w != nil && w.Version == read.version
	}
	now := f.stamp(read.path)
	return now == read.stamp || now == read.later
}

// hold notes reads that have had their turn.
func (f *files) hold(reads []*fileRead) {
	for _, read := range reads {
		if !slices.Contains(f.reads, read) {
			f.reads = append(f.reads, read)
		}
	}
}

// written returns the files that a piece has just changed: those that it opened to do so, and
// any that an earlier piece had opened.
func (f *files) written(accesses []record.Access) (writes []fileWrite) {
	replaced, opened := record.Set{}, record.Set{}
	for _, a := range accesses {
		if a.Use != shim.ReadsFile {
			replaced[a.Path], opened[a.Path] = replaced[a.Path] || a.Use == shim.ReplacesFile, true
			f.left[a.Path] = ""
		}
	}
	for path, before := range f.left {
		now := f.stamp(path)
		if now == before && !opened[path] {
			continue
		}
		writes, f.left[path] = append(writes, fileWrite{path, now, replaced[path]}), now
		for _, read := range f.reads {
			if read.path == path || read.path == filepath.Dir(path) {
				read.later = f.stamp(read.path)
			}
		}
	}
	return writes
}
