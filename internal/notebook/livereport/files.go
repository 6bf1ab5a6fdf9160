package livereport

// A data file is published only if the author names it. This file finds those, and fails if cells read any other.

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/kernel"
)

// maxIncluded is how many bytes of data files a report may have. Its reader's browser holds them all in memory.
const maxIncluded = 100 << 20

// dir returns the folder in which the notebook's cells run.
func (p publication) dir() string {
	dir := filepath.Dir(p.Run.File)
	if p.notebook.Program {
		dir = "."
	}
	dir, _ = filepath.Abs(dir) // The cells have run there.
	return dir
}

// matches returns the absolute paths that one name in Include stands for. It is taken from the
// current folder, as a shell completes it, or else from the notebook's, as cells write it.
func (o Options) matches(name string) []string {
	for _, path := range []string{name, filepath.Join(filepath.Dir(o.Run.File), name)} {
		path, _ = filepath.Abs(path)
		if _, err := os.Stat(path); err == nil {
			return []string{path}
		}
		if found, _ := filepath.Glob(path); found != nil {
			return slices.DeleteFunc(found, o.isWithheld)
		}
	}
	return nil
}

// isWithheld reports whether a folder or a pattern passes over a file: a hidden one, the notebook, or an output.
func (o Options) isWithheld(path string) bool {
	return strings.HasPrefix(filepath.Base(path), ".") || o.isOwn(path)
}

// isOwn reports whether a file is the notebook or an output.
func (o Options) isOwn(path string) bool {
	return slices.ContainsFunc(append([]string{o.Run.File}, o.Outputs...), func(own string) bool {
		own, _ = filepath.Abs(own)
		return strings.HasPrefix(path, own) || slices.Contains(sidecarNames(own), path)
	})
}

// namedFiles returns the absolute paths of the files that Include names.
func (o Options) namedFiles() (paths []string, err error) {
	for _, name := range o.Include {
		roots := o.matches(name)
		if len(roots) == 0 {
			return nil, fmt.Errorf("--include %s: there is no such file", name)
		}
		for _, root := range roots {
			if info, err := os.Stat(root); err != nil || !info.IsDir() {
				paths = append(paths, root)
				continue
			}
			err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
				switch {
				case err != nil || filepath.Clean(path) == root:
				case o.isWithheld(path) && entry.IsDir():
					return fs.SkipDir
				case entry.Type().IsRegular() && !o.isWithheld(path):
					paths = append(paths, path)
				}
				return err
			})
			if err != nil {
				return nil, fmt.Errorf("--include %s: %w", name, err)
			}
		}
	}
	return paths, nil
}

// files returns the content of the named files, for a bundle.
func (p publication) files(named []string) (map[string][]byte, error) {
	files, size := map[string][]byte{}, int64(0)
	for _, path := range named {
		info, err := os.Stat(path)
		if err == nil && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("--include %s: it is not a plain file", path)
		}
		if err == nil {
			if size += info.Size(); size > maxIncluded {
				return nil, fmt.Errorf("--include: with %s, the files take more than the %d MiB that a live report can hold", path, maxIncluded>>20)
			}
			files[p.nameOf(path)], err = os.ReadFile(path)
		}
		if err != nil {
			return nil, fmt.Errorf("--include %s: %w", path, wholefile.WithoutPath(err))
		}
	}
	if err := p.checkFixedFiles(); err != nil {
		return nil, err
	}
	var missing []string
	for _, path := range p.readPaths() {
		name := p.nameOf(path)
		info, err := os.Stat(path)
		switch _, included := files[name]; {
		case err != nil || included:
		case info.IsDir() && filepath.IsLocal(name): // The name of any other would tell of the author's machine.
			files[name+"/"] = nil
		case info.Mode().IsRegular():
			missing = append(missing, fromHere(path))
		}
	}
	if missing == nil {
		return files, nil
	}
	return nil, fmt.Errorf("cells read these files, and a live report would have to publish them; name each with --include if anyone may read it:\n  %s",
		strings.Join(missing, "\n  "))
}

// checkFixedFiles fails if an imported package reads a file that a browser would not find, even if it were published.
func (p publication) checkFixedFiles() error {
	for i, u := range p.usesInBrowser() {
		for _, path := range u.FixedFiles {
			if info, err := os.Stat(path); err == nil && info.ModTime().Before(p.began) && !p.isSpelledOut(path) && info.Mode().IsRegular() {
				return p.errorAt(i, fmt.Sprintf("an imported package reads %s as it is initialised, or by an absolute path, where a browser would not find it; "+
					"build the file in with go:embed, or have a function read it by a relative path", fromHere(path)))
			}
		}
	}
	return nil
}

// readPaths returns those that a browser's run will read before it has written them, sorted.
func (p publication) readPaths() (paths []string) {
	written := map[string]bool{}
	for i, u := range p.usesInBrowser() {
		for line := range strings.Lines(p.notebook.Cells[i].Source) {
			if name, ok := strings.CutPrefix(strings.TrimSpace(line), "%program "); ok && u.MagicFiles != nil {
				written[filepath.Join(p.dir(), strings.Trim(name, ` "'`))] = true
			}
		}
		// To publish the notebook because its folder is listed would give away its removed code.
		isUnneeded := func(path string) bool {
			return written[path] || p.isOwn(path) && slices.Contains(u.Files, filepath.Dir(path))
		}
		paths = append(paths, slices.DeleteFunc(slices.Concat(u.Files, u.MagicFiles, p.listed(u), p.passedOn(u)), isUnneeded)...)
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// listsFolder matches Go that may list a folder without opening what is in it.
var listsFolder = text.LazyRegexp(`\.(ReadDir|Readdir|Readdirnames)\b`)

// listed returns what is in the folders that a cell lists. Without it, a browser would list fewer.
func (p publication) listed(u kernel.Use) (paths []string) {
	if !listsFolder().MatchString(p.codeFor(u)) {
		return nil
	}
	for _, dir := range u.Files {
		entries, _ := os.ReadDir(dir) // Most are no folders.
		for _, entry := range entries {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return slices.DeleteFunc(paths, p.isWithheld)
}

var stringLiteral = text.LazyRegexp("\"[^\"\n]+\"|`[^`\n]+`")

// passedOn returns the files that an imported package may have read for a cell unseen, as by a system
// call of its own. Those are the ones that the cell's code names, but for any that the run has made.
func (p publication) passedOn(u kernel.Use) (paths []string) {
	if !u.Escapes {
		return nil
	}
	for _, literal := range stringLiteral().FindAllString(p.codeFor(u), -1) {
		path, _ := strconv.Unquote(literal)
		if !filepath.IsAbs(path) {
			path = filepath.Join(p.dir(), path)
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.ModTime().Before(p.began) {
			paths = append(paths, path)
		}
	}
	return paths
}

// codeFor returns the Go of a cell, with that of the cells that it needs.
func (p publication) codeFor(u kernel.Use) string {
	code := slices.Clone(u.Go)
	for _, needed := range u.Cells {
		code = append(code, p.uses[needed].Go...)
	}
	return strings.Join(code, "\n")
}

// nameOf returns the path that a file has in a browser: the absolute one only if a published cell spells that out.
func (p publication) nameOf(path string) string {
	name, err := filepath.Rel(p.dir(), path)
	if err != nil || p.isSpelledOut(path) {
		name = path
	}
	return filepath.ToSlash(name)
}

func (p publication) isSpelledOut(path string) bool {
	return slices.ContainsFunc(p.notebook.Cells, func(c *document.Cell) bool { return !isRemoved(c) && strings.Contains(c.Source, `"`+path+`"`) })
}

// fromHere returns a path as the author would type it.
func fromHere(path string) string {
	here, _ := os.Getwd()
	if short, err := filepath.Rel(here, path); err == nil && len(short) < len(path) {
		return short
	}
	return path
}
