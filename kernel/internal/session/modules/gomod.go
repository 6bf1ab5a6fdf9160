package modules

import (
	"cmp"
	"context"
	"crypto/sha256"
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
func (b *builder) writeGoMod(ctx context.Context) error {
	ours, err := readGoMod(b.sourceDir)
	if err != nil {
		return err
	}
	b.goPath, b.goEnv = b.settings.toolchain(ours.Go.Version)
	if b.Request.forBrowser() {
		b.goEnv = append(b.goEnv, "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	}
	project, err := b.readProject()
	if err != nil {
		return err
	}
	if err := ours.write(b.scratch); err != nil {
		return err
	}
	if len(b.Request.Imports) > 0 || b.Request.forBrowser() {
		if b.own, err = b.listPackages(ctx, cmp.Or(b.Request.Browser.Main, "./kernel/internal/session/worker")); err != nil {
			return err
		}
	}
	ourRequirements := slices.Clone(ours.Require)
	// A user's module may require ours, which is not published.
	err = ours.AddReplace(ourModule, "", b.sourceDir, "")
	for _, r := range ours.Require {
		if slices.Contains(fixedModules(), r.Mod.Path) {
			err = errors.Join(err, ours.AddReplace(r.Mod.Path, "", r.Mod.Path, r.Mod.Version))
		}
	}
	for _, path := range slices.Sorted(maps.Keys(b.Request.Versions)) {
		b.asked[path] = versionChoice{b.Request.Versions[path], "%require"}
		err = errors.Join(err, ours.AddRequire(path, b.Request.Versions[path]))
	}
	for _, path := range b.Request.Imports {
		if b.paths[path] = path; err == nil && build.IsLocalImport(path) {
			b.paths[path], err = b.addLocal(ours, path)
		}
	}
	if err == nil && project != nil {
		if err = b.addProject(ours, project); err == nil {
			err = b.addVendored(ctx, ours, project)
		}
	}
	if err != nil {
		return err
	}
	// What only our commands and tests need must not raise the versions of the user's modules.
	for _, r := range ourRequirements {
		if _, asked := b.asked[r.Mod.Path]; project != nil && !asked && !b.own.hasModule(r.Mod.Path) && !b.importsFrom(r.Mod.Path) {
			err = errors.Join(err, ours.DropRequire(r.Mod.Path))
		}
	}
	return errors.Join(err, ours.write(b.scratch))
}

// importsFrom reports whether cells import a package of the module.
func (b *builder) importsFrom(module string) bool {
	return slices.ContainsFunc(b.Request.Imports, func(path string) bool { return strings.HasPrefix(path+"/", module+"/") })
}

func (m *goMod) write(dir string) error {
	m.Cleanup()
	text, err := m.Format()
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "go.mod"), text, 0o600),
		os.WriteFile(filepath.Join(dir, "go.sum"), m.sums, 0o600))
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

// checkLocal says why a local import is not a package, and records its files.
func (b *builder) checkLocal(imported string) error {
	dir := filepath.Join(b.Request.Dir, imported)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		b.Follow(dir)
		reason := fmt.Sprintf("cannot find package %s: there is no folder %s", imported, dir)
		if err == nil || exists(dir+".go") {
			reason += "; for a single file, use %include"
		}
		return &Error{Import: imported, Reason: reason}
	}
	b.addInput(imported, dir, sourcePatterns())
	b.addInput(imported, dir, []string{"go.mod"})
	// The go command would look for such a package on the network.
	if files, _ := fs.Glob(os.DirFS(dir), "*.go"); !slices.ContainsFunc(files, isNotTest) {
		return &Error{Import: imported, Reason: fmt.Sprintf("cannot find package %s: there are no Go files, other than tests, in %s", imported, dir)}
	}
	return nil
}

// addLocal makes a local import available, and returns its package's path.
func (b *builder) addLocal(ours *goMod, imported string) (string, error) {
	dir := filepath.Join(b.Request.Dir, imported)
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
	// Its types move to the next worker by this path, which other imports must not change.
	folder, _ := filepath.Rel(b.Request.Dir, dir)
	digest := sha256.Sum256([]byte(filepath.ToSlash(folder)))
	modulePath = localPrefix + short(digest[:])
	return modulePath, errors.Join(
		b.addFile(filepath.Join(dir, "go.mod"), fmt.Appendf(nil, "module %s\n\ngo %s\n", modulePath, ours.Go.Version)),
		ours.addFolder(modulePath, dir))
}

func isNotTest(file string) bool { return !strings.HasSuffix(file, "_test.go") }

// addFolder requires the module that is in a folder.
func (m *goMod) addFolder(modulePath, dir string) error {
	_, suffix, _ := module.SplitPathVersion(modulePath)
	version := module.ZeroPseudoVersion(cmp.Or(module.PathMajorPrefix(suffix), "v0"))
	return errors.Join(m.AddRequire(modulePath, version), m.AddReplace(modulePath, "", dir, ""))
}
