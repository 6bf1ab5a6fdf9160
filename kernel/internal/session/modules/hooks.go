package modules

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// hookPackage is where package hook appears in our source, for other modules to import.
const hookPackage = "kernel/hook"

const hookSource = `package hook

import "` + ourModule + `/kernel/internal/session/hook"

func Operand(x, pointer any, must bool) any { return hook.Operand(x, pointer, must) }

var Typed, Recovered, Searched = hook.Typed, hook.Recovered, hook.Searched

var Reader, Scanner, ShareName, ShareFile = hook.Reader, hook.Scanner, hook.ShareName, hook.ShareFile

var File, Files, OpenFile, Declare = hook.File, hook.Files, hook.OpenFile, hook.Declare

type Pointers = map[string]any
`

// addHooks puts the rewritten files of the packages in the overlay, but for those of the
// standard library and of the worker itself. It returns the interfaces that each
// package asserts values to.
func (b *builder) addHooks(packages packageSet) (asserted map[string][]types.Type, err error) {
	ours, err := readGoMod(b.scratch) // as the go command has completed it
	if err != nil {
		return nil, err
	}
	asserted = map[string][]types.Type{}
	importer := exportImporter{packages, map[string]*types.Package{"unsafe": types.Unsafe}}
	for _, path := range slices.Sorted(maps.Keys(packages)) {
		p := packages[path]
		if !b.isForeign(p) || !p.survey().needsHooks() {
			continue
		}
		var rewritten map[string][]byte
		if rewritten, asserted[path], err = rewritePackage(p, importer, !b.Request.forBrowser()); err != nil {
			return nil, err
		}
		dir := p.Dir
		if len(rewritten) > 0 && !p.isLocal() {
			root, err := b.copyModule(p.Module)
			if err != nil {
				return nil, fmt.Errorf("cannot copy %s to the cache: %w", p.Module.Path, err)
			}
			dir, err = filepath.Join(root, p.Dir[len(p.Module.Dir):]), ours.AddReplace(p.Module.Path, p.Module.Version, root, "")
			if err != nil {
				return nil, err
			}
		}
		for name, source := range rewritten {
			if err := b.addFile(filepath.Join(dir, name), source); err != nil {
				return nil, err
			}
		}
	}
	return asserted, errors.Join(ours.write(b.scratch), b.addFile(filepath.Join(b.sourceDir, hookPackage, "hook.go"), []byte(hookSource)))
}

// copyModule returns the folder of our copy of a module. An overlay may not change
// the files in Go's own module cache.
func (b *builder) copyModule(m *listedModule) (string, error) {
	digest := sha256.Sum256([]byte(m.Dir))
	return b.cache.folder("module-"+short(digest[:]), b.scratch, func(dir string) error {
		goMod, err := os.ReadFile(m.GoMod) // An old module has none in its folder.
		if err != nil {
			return err
		}
		return errors.Join(os.CopyFS(dir, os.DirFS(m.Dir)), os.WriteFile(filepath.Join(dir, "go.mod"), goMod, 0o600))
	})
}

// rewritePackage returns the new source of each file that changes, by name. The package
// has compiled. What cannot be checked here, such as a use of C, gets no type.
func rewritePackage(p *listedPackage, importer types.Importer, tellsFiles bool) (rewritten map[string][]byte, asserted []types.Type, err error) {
	fset, names := token.NewFileSet(), slices.Concat(p.GoFiles, p.CgoFiles)
	files, sources := make([]*ast.File, len(names)), make([][]byte, len(names))
	for i, name := range names {
		path := filepath.Join(p.Dir, name)
		if sources[i], err = os.ReadFile(path); err == nil {
			files[i], err = parser.ParseFile(fset, path, sources[i], parser.SkipObjectResolution)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	config := types.Config{Importer: importer, FakeImportC: true, Error: func(error) {}}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	_, _ = config.Check(p.ImportPath, fset, files, info)

	rewritten = map[string][]byte{}
	for i, file := range files {
		r := rewriter{file: fset.File(file.Pos()), source: sources[i], info: info, readsStdin: p.survey().readsStdin, tellsFiles: tellsFiles}
		if source := r.rewrite(file); source != nil {
			rewritten[names[i]], asserted = source, append(asserted, r.asserted...)
		}
	}
	return rewritten, asserted, nil
}

// An exportImporter is a types.Importer of the packages that go list has compiled.
type exportImporter struct {
	packages packageSet
	loaded   map[string]*types.Package
}

func (e exportImporter) Import(path string) (*types.Package, error) {
	if pkg := e.loaded[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	if e.packages[path] == nil {
		return nil, fmt.Errorf("package %s was not listed", path)
	}
	return readTypes(e.packages[path], e.loaded)
}
