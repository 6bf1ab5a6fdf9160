package modules

// Our module is the main one of a build, so the user's go.mod and go.work would count
// for little. This file copies what they say into ours.

import (
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// A project is what go build would start from: the user's workspace, or else their module.
type project struct {
	dir       string
	goVersion string
	godebug   []*modfile.Godebug
	work      *modfile.WorkFile // nil for a module
}

// readProject returns nil if the user has neither a workspace nor a module.
func (b *builder) readProject() (*project, error) {
	for _, flag := range []string{"modfile", "overlay"} {
		if b.settings.flag(flag) != "" {
			return nil, &Error{Reason: fmt.Sprintf("cannot build a worker while GOFLAGS has -%s, since the build needs that flag for itself", flag)}
		}
	}
	if name := b.settings.workFile(); name != "" {
		b.addInput("go.work", filepath.Dir(name), []string{filepath.Base(name)})
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		work, err := modfile.ParseWork(name, text, nil)
		if err != nil {
			return nil, &Error{Reason: "cannot read " + name, Details: err.Error()}
		}
		return &project{filepath.Dir(name), goLine(work.Go, "1.18"), work.Godebug, work}, nil
	}
	root := moduleRoot(b.Request.home())
	if root == "" {
		return nil, nil
	}
	b.addInput("go.mod", root, []string{"go.mod"})
	theirs, err := readGoMod(root)
	if err != nil {
		return nil, err
	}
	return &project{root, goLine(theirs.Go, "1.16"), theirs.Godebug, nil}, nil
}

// goLine returns the version on a go line, or the one that Go assumes without it.
func goLine(line *modfile.Go, assumed string) string {
	if line == nil {
		return assumed
	}
	return line.Version
}

// addProject adds the project's modules and its GODEBUG defaults.
func (b *builder) addProject(ours *goMod, p *project) error {
	_, err := b.addModule(ours, moduleRoot(b.Request.home()))
	if err == nil && p.work != nil {
		err = b.addWorkspace(ours, p)
	}
	if err != nil {
		return err
	}
	defaults := version.Lang("go" + p.goVersion)
	err = ours.AddGodebug("default", defaults)
	aliases := ""
	for _, setting := range p.godebug {
		err = errors.Join(err, ours.AddGodebug(setting.Key, setting.Value))
		switch setting.Key {
		case "default":
			defaults = setting.Value
		case "gotypesalias":
			aliases = setting.Value
		}
	}
	// Cells are checked by go/types, which cannot do that with this setting off.
	if b.needsOldAliases = aliases == "0" || aliases == "" && version.Compare(defaults, "go1.23") < 0; b.needsOldAliases {
		err = errors.Join(err, ours.AddGodebug("gotypesalias", "1"))
	}
	return err
}

// addWorkspace adds what go.work says, which overrides the go.mod of each module.
func (b *builder) addWorkspace(ours *goMod, p *project) error {
	folders := map[string]string{}
	for _, use := range p.work.Use {
		dir := absolute(p.dir, use.Path)
		modulePath, err := b.addModule(ours, dir)
		if err != nil {
			return err
		}
		folders[modulePath] = dir
	}
	sums, _ := os.ReadFile(b.settings.workFile() + ".sum") // Most workspaces have none.
	ours.sums = append(ours.sums, sums...)
	err := b.addReplacements(ours, p.dir, p.work.Replace)
	for modulePath, dir := range folders {
		if modulePath != "" {
			err = errors.Join(err, ours.addFolder(modulePath, dir))
		}
	}
	return err
}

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
		err = errors.Join(err, b.addRequirement(ours, r))
	}
	for _, e := range theirs.Exclude {
		err = errors.Join(err, ours.AddExclude(e.Mod.Path, e.Mod.Version))
	}
	return theirs.Module.Mod.Path, errors.Join(err, b.addReplacements(ours, root, theirs.Replace))
}

func (b *builder) addRequirement(ours *goMod, r *modfile.Require) error {
	path, earlier := r.Mod.Path, b.asked[r.Mod.Path]
	if path == ourModule || earlier.covers(r.Mod.Version) {
		return nil
	}
	if earlier.by == "%require" && earlier.version != r.Mod.Version {
		b.Notes = append(b.Notes, fmt.Sprintf("go.mod chooses the version of %s, so %%require %s is ignored.", path, earlier.version))
	}
	b.asked[path] = versionChoice{r.Mod.Version, "go.mod"}
	if r.Indirect && earlier.by == "" && b.own.hasModule(path) {
		return nil // It counts through their module, and must not lower what the worker needs.
	}
	return ours.AddRequire(path, r.Mod.Version)
}

func (b *builder) addReplacements(ours *goMod, dir string, replacements []*modfile.Replace) (err error) {
	for _, r := range replacements {
		if r.Old.Path == ourModule || slices.Contains(fixedModules(), r.Old.Path) {
			continue
		}
		if r.New.Version == "" {
			r.New.Path = absolute(dir, r.New.Path)
			b.addInput("go.mod", r.New.Path, []string{"go.mod"})
		}
		delete(b.asked, r.Old.Path)
		err = errors.Join(err, ours.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, r.New.Version))
	}
	return err
}

// absolute resolves a path that a file in dir gives.
func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
