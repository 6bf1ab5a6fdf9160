package modules

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/build"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
)

// A listedPackage is a package as go list describes it.
type listedPackage struct {
	ImportPath, Name, Dir, Export                   string
	Standard                                        bool
	GoFiles, CgoFiles, EmbedPatterns, Imports, Deps []string
	Module                                          *listedModule
	Error                                           *struct{ Pos, Err string }

	surveyed *survey
}

const listedFields = "ImportPath,Name,Dir,Export,Standard,GoFiles,CgoFiles,EmbedPatterns,Imports,Deps,Module,Error"

type listedModule struct {
	Path, Version, Dir, GoMod string
	Replace                   *listedModule
}

// A packageSet holds the imported packages and their dependencies, by path.
type packageSet map[string]*listedPackage

// isLocal reports whether the package is in one of the user's folders.
func (p *listedPackage) isLocal() bool {
	return p.Module != nil && p.Module.Replace != nil && p.Module.Replace.Version == ""
}

// version returns that of the package's module, or "" if it has none.
func (p *listedPackage) version() string {
	switch {
	case p.Module == nil:
		return ""
	case p.Module.Replace != nil:
		return p.Module.Replace.Version
	}
	return p.Module.Version
}

// hasModule reports whether any of the packages is in the module.
func (set packageSet) hasModule(path string) bool {
	return lists.Any(maps.Values(set), func(p *listedPackage) bool { return p.Module != nil && p.Module.Path == path })
}

// list finds the imported packages, downloads what is missing, and records the user's
// files among them, even if a package is at fault.
func (b *builder) list(ctx context.Context, flags ...string) (packageSet, error) {
	if len(b.Request.Imports) == 0 {
		return nil, nil
	}
	args := append(flags, "-e", "--")
	for _, imported := range b.Request.Imports {
		if err := checkPath(imported, b.paths[imported]); err != nil {
			return nil, err
		}
		args = append(args, b.paths[imported])
	}
	packages, err := b.listPackages(ctx, args...)
	if err != nil {
		return nil, err
	}
	b.addLocalInputs(packages)
	for _, imported := range b.Request.Imports {
		if err := b.checkPackage(imported, packages); err != nil {
			return nil, err
		}
	}
	return packages, nil
}

// listPackages runs go list -deps.
func (b *builder) listPackages(ctx context.Context, args ...string) (packageSet, error) {
	output, err := b.goCommand(ctx, "list", append([]string{"-deps", "-json=" + listedFields}, args...)...)
	if err != nil {
		return nil, err
	}
	packages := packageSet{}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		packages[p.ImportPath] = &p
	}
	return packages, nil
}

// checkPath turns away what go list would take for a pattern or a file, or what the worker cannot import.
func checkPath(imported, path string) error {
	reason := ""
	switch {
	case strings.Contains(path, "@"):
		reason = "an import has no version; choose one with %require"
	case strings.Contains(path, "...") || filepath.IsAbs(path) || slices.Contains([]string{"all", "cmd", "std", "tool", "work"}, path):
		reason = `it is not an import path; a local one starts with "./" or "../"`
	case codegen.IsInternal(path):
		reason = "it is internal to its module"
	default:
		return nil
	}
	return &Error{Import: imported, Reason: "cannot import " + imported + ": " + reason}
}

func (b *builder) checkPackage(imported string, packages packageSet) error {
	root := packages[b.paths[imported]]
	switch {
	case root == nil:
		return &Error{Import: imported, Reason: "cannot find package " + imported}
	case root.Name == "main":
		return &Error{Import: imported, Reason: "cannot import " + imported + ": it is a program, with package main"}
	case b.needsOldAliases && slices.Contains(root.Deps, "go/types"):
		return &Error{Import: imported, Reason: "cannot import " + imported + ": it uses go/types, which in a worker cannot have gotypesalias=0; " +
			"add the line \"godebug gotypesalias=1\" to go.mod"}
	}
	for _, path := range append([]string{root.ImportPath}, root.Deps...) {
		p := packages[path]
		if p == nil || p.Error == nil {
			continue
		}
		failure := &Error{Import: imported, Reason: "package " + imported + " does not build", Details: p.Error.Err}
		if p.Error.Pos != "" && !strings.HasPrefix(p.Error.Err, "#") {
			failure.Details = p.Error.Pos + ": " + p.Error.Err
		}
		switch {
		case b.Request.forBrowser() && !isNetworkFailure(p.Error.Err):
			failure.Reason += " for a browser, which runs only pure Go"
		case isNetworkFailure(p.Error.Err):
			failure.Reason = "cannot download " + path + ": " + noNetwork
		case p == root && p.Dir == "":
			failure.Reason = "cannot find package " + imported
			if exists(filepath.Join(b.Request.Dir, imported)) && !build.IsLocalImport(imported) {
				failure.Reason += fmt.Sprintf("; for the folder, import %q", "./"+imported)
			}
		case strings.Contains(p.Error.Err, "local import"):
			failure.Reason += `; for one folder to import another, run "go mod init NAME" above both, and import "NAME/FOLDER"`
		}
		failure.Details = b.forUser(failure.Details)
		return failure
	}
	return nil
}

// addLocalInputs records the user's packages, with the files that they embed and their go.mod.
func (b *builder) addLocalInputs(packages packageSet) {
	for _, path := range slices.Sorted(maps.Keys(packages)) {
		p := packages[path]
		if !p.isLocal() || p.Dir == "" || p.Module.Path == ourModule {
			continue
		}
		name := b.forUser(path)
		b.addInput(name, p.Dir, sourcePatterns())
		b.UsesCgo = b.UsesCgo || len(p.CgoFiles) > 0
		for dir := p.Dir; len(dir) >= len(p.Module.Dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			b.addInput("go.mod", dir, []string{"go.mod"}) // A new one would take the package out of its module.
		}
		for _, pattern := range p.EmbedPatterns {
			b.addInput(name, p.Dir, []string{strings.TrimPrefix(pattern, "all:")})
		}
	}
}
