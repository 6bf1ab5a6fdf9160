package modules

import (
	"cmp"
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// localPrefix starts the made-up module path of a local package that is in no module.
const localPrefix = "notebook.invalid/local"

// fixedModules keep the versions of our go.mod, which the built-in tables describe
// and which cells are rewritten for.
func fixedModules() []string {
	return []string{"github.com/go-echarts/go-echarts/v2", "github.com/traefik/yaegi", "gonum.org/v1/gonum"}
}

// A goMod is the go.mod and the go.sum of a build: ours, with the user's added.
type goMod struct {
	*modfile.File
	sums []byte
}

// writeGoMod writes the build's go.mod, and finds the path of each import.
func (b *builder) writeGoMod() error {
	ours, err := readGoMod(b.sourceDir)
	if err != nil {
		return err
	}
	// A user's module may require ours, which is not published.
	err = ours.AddReplace(ourModule, "", b.sourceDir, "")
	for _, r := range ours.Require {
		if slices.Contains(fixedModules(), r.Mod.Path) {
			err = errors.Join(err, ours.AddReplace(r.Mod.Path, "", r.Mod.Path, r.Mod.Version))
		}
	}
	for _, path := range slices.Sorted(maps.Keys(b.Request.Versions)) {
		b.asked[path] = choice{b.Request.Versions[path], "%require"}
		err = errors.Join(err, ours.AddRequire(path, b.Request.Versions[path]))
	}
	for _, path := range b.Request.Imports {
		if b.paths[path] = path; err == nil && build.IsLocalImport(path) {
			b.paths[path], err = b.addLocal(ours, path)
		}
	}
	if err != nil {
		return err
	}
	if _, err := b.addModule(ours, moduleRoot(b.Request.Dir)); err != nil {
		return err
	}
	text, err := ours.Format()
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(b.scratch, "go.mod"), text, 0o600),
		os.WriteFile(filepath.Join(b.scratch, "go.sum"), ours.sums, 0o600))
}

// readGoMod reads the files as they are, since the go command will read them too.
func readGoMod(dir string) (*goMod, error) {
	name := filepath.Join(dir, "go.mod")
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	file, err := modfile.Parse(name, text, nil)
	if err != nil {
		return nil, &Error{Reason: "cannot read " + name, Details: err.Error()}
	}
	if file.Module == nil {
		return nil, &Error{Reason: name + " has no module line"}
	}
	sums, err := os.ReadFile(filepath.Join(dir, "go.sum"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return &goMod{file, append(sums, '\n')}, nil
}

// moduleRoot returns the folder of the go.mod in dir or above it, or "".
func moduleRoot(dir string) string {
	for !exists(filepath.Join(dir, "go.mod")) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// addLocal makes a local import available, and returns its package's path.
func (b *builder) addLocal(ours *goMod, imported string) (string, error) {
	dir := filepath.Join(b.Request.Dir, imported)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		b.Follow(dir)
		reason := fmt.Sprintf("cannot find package %s: there is no folder %s", imported, dir)
		if err == nil || exists(dir+".go") {
			reason += "; for a single file, use %include"
		}
		return "", &Error{Import: imported, Reason: reason}
	}
	b.addInput(imported, dir, sourcePatterns())
	b.addInput(imported, dir, []string{"go.mod"})
	// The go command would look for such a package on the network.
	if files, _ := fs.Glob(os.DirFS(dir), "*.go"); !slices.ContainsFunc(files, isNotTest) {
		return "", &Error{Import: imported, Reason: fmt.Sprintf("cannot find package %s: there are no Go files, other than tests, in %s", imported, dir)}
	}

	root := moduleRoot(dir)
	modulePath, err := b.addModule(ours, root)
	if err != nil {
		return "", err
	}
	if modulePath != "" {
		within, err := filepath.Rel(root, dir)
		return path.Join(modulePath, filepath.ToSlash(within)), err
	}
	for _, r := range ours.Replace {
		if r.New.Path == dir { // imported under another spelling
			return r.Old.Path, nil
		}
	}
	modulePath = fmt.Sprintf("%s%03d", localPrefix, len(b.overlay))
	return modulePath, errors.Join(
		b.addFile(filepath.Join(dir, "go.mod"), fmt.Appendf(nil, "module %s\n\ngo %s\n", modulePath, ours.Go.Version)),
		ours.addFolder(modulePath, dir))
}

func isNotTest(file string) bool { return !strings.HasSuffix(file, "_test.go") }

// addModule adds the user's module in root, with its choice of versions, and returns
// its path. It returns "" if root is "" or is a clone of ours.
func (b *builder) addModule(ours *goMod, root string) (string, error) {
	if root == "" {
		return "", nil
	}
	b.addInput("go.mod", root, []string{"go.mod"})
	theirs, err := readGoMod(root)
	if err != nil || theirs.Module.Mod.Path == ourModule {
		return "", err
	}
	ours.sums = append(ours.sums, theirs.sums...)
	err = ours.addFolder(theirs.Module.Mod.Path, root)
	for _, r := range theirs.Require {
		if earlier := b.asked[r.Mod.Path]; earlier.by == "%require" && earlier.version != r.Mod.Version {
			b.Notes = append(b.Notes, fmt.Sprintf("go.mod chooses the version of %s, so %%require %s is ignored.", r.Mod.Path, earlier.version))
		}
		// An indirect requirement counts through their module, and must not lower one of ours.
		if _, pinned := b.asked[r.Mod.Path]; r.Mod.Path != ourModule && (pinned || !r.Indirect) {
			err = errors.Join(err, ours.AddRequire(r.Mod.Path, r.Mod.Version))
		}
		b.asked[r.Mod.Path] = choice{r.Mod.Version, "go.mod"}
	}
	for _, e := range theirs.Exclude {
		err = errors.Join(err, ours.AddExclude(e.Mod.Path, e.Mod.Version))
	}
	for _, r := range theirs.Replace {
		if r.Old.Path == ourModule || slices.Contains(fixedModules(), r.Old.Path) {
			continue
		}
		if r.New.Version == "" && !filepath.IsAbs(r.New.Path) {
			r.New.Path = filepath.Join(root, r.New.Path)
		}
		delete(b.asked, r.Old.Path)
		err = errors.Join(err, ours.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, r.New.Version))
	}
	return theirs.Module.Mod.Path, err
}

// addFolder requires the module that is in a folder.
func (m *goMod) addFolder(modulePath, dir string) error {
	_, suffix, _ := module.SplitPathVersion(modulePath)
	version := module.ZeroPseudoVersion(cmp.Or(module.PathMajorPrefix(suffix), "v0"))
	return errors.Join(m.AddRequire(modulePath, version), m.AddReplace(modulePath, "", dir, ""))
}
