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

	"github.com/sharkbook-go/sharkbook/kernel/internal/library/codegen"
)

// A listed is a package as go list describes it.
type listed struct {
	ImportPath, Name, Dir, Export                   string
	Standard                                        bool
	GoFiles, CgoFiles, EmbedPatterns, Imports, Deps []string
	Module                                          *listedModule
	Error                                           *struct{ Pos, Err string }

	surveyed *survey
}

const listedFields = "ImportPath,Name,Dir,Export,Standard,GoFiles,CgoFiles,EmbedPatterns,Imports,Deps,Module,Error"

type listedModule struct {
	Path, Version, Dir string
	Replace            *listedModule
}

// A packageSet holds the imported packages and their dependencies, by path.
type packageSet map[string]*listed

// isLocal reports whether the package is in one of the user's folders.
func (p *listed) isLocal() bool {
	return p.Module != nil && p.Module.Replace != nil && p.Module.Replace.Version == ""
}

// version returns that of the package's module, or "" if it has none.
func (p *listed) version() string {
	switch {
	case p.Module == nil:
		return ""
	case p.Module.Replace != nil:
		return p.Module.Replace.Version
	}
	return p.Module.Version
}

// list finds the imported packages, and downloads what is missing. If one is at
// fault, it returns them as well as the error.
func (b *builder) list(ctx context.Context, flags ...string) (packageSet, error) {
	args := append(flags, "-e", "-deps", "-json="+listedFields, "--")
	for _, imported := range b.Request.Imports {
		if err := checkPath(imported, b.paths[imported]); err != nil {
			return nil, err
		}
		args = append(args, b.paths[imported])
	}
	output, err := b.goCommand(ctx, "list", args...)
	if err != nil {
		return nil, err
	}
	packages := packageSet{}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		packages[p.ImportPath] = &p
	}
	for _, imported := range b.Request.Imports {
		if err := b.checkPackage(imported, packages); err != nil {
			return packages, err
		}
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

// addLocalInputs records the user's packages, and the go.mod of each.
func (b *builder) addLocalInputs(packages packageSet) {
	for _, path := range slices.Sorted(maps.Keys(packages)) {
		p := packages[path]
		if !p.isLocal() || p.Dir == "" {
			continue
		}
		name := b.forUser(path)
		b.addInput(name, p.Dir, sourcePatterns())
		b.addInput("go.mod", p.Module.Dir, []string{"go.mod"})
		for _, pattern := range p.EmbedPatterns {
			b.addInput(name, p.Dir, []string{strings.TrimPrefix(pattern, "all:")})
		}
	}
}
