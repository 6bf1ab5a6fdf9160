package shim

// This file tells the host which files a cell uses.

import (
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// A FileUse says what is done with a file or a folder.
type FileUse uint8

// The uses.
const (
	ReadsFile    FileUse = iota
	ChangesFile          // such as by adding to its end
	ReplacesFile         // so that nothing is left of what it held

	// These stand for some of those.
	readsTree
	readsMatches
	listsFolder // which, as listsTree, passes over hidden files
	listsTree
	removes
	updates
	usesByFlags
)

// Reads reports whether what was there before matters to the use.
func (u FileUse) Reads() bool { return u != ChangesFile && u != ReplacesFile && u != removes }

// fileUses says what a function does with each of the strings that it is given, from the
// first. The last use goes for all of a variadic parameter.
func fileUses(fn *types.Func) []FileUse {
	switch name := strings.Replace(fn.FullName(), "html/", "text/", 1); name {
	case "os.Open", "os.ReadFile", "os.ReadDir", "os.Stat", "os.Lstat", "os.Readlink", "io/ioutil.ReadFile", "io/ioutil.ReadDir",
		"archive/zip.OpenReader", "text/template.ParseFiles", "(*text/template.Template).ParseFiles", module + "sim.LoadTable":
		return []FileUse{ReadsFile}
	case "os.Remove":
		return []FileUse{removes}
	case "os.Rename":
		return []FileUse{removes, ReplacesFile}
	case "os.Create", "os.WriteFile", "os.RemoveAll", "io/ioutil.WriteFile":
		return []FileUse{ReplacesFile}
	case "os.Mkdir", "os.MkdirAll", "os.Truncate", "os.Chmod", "os.Chtimes":
		return []FileUse{ChangesFile}
	case "os.Link", "os.Symlink":
		return []FileUse{ReadsFile, ReplacesFile}
	case "os.OpenFile":
		return []FileUse{usesByFlags}
	case "os.DirFS", "path/filepath.Walk", "path/filepath.WalkDir":
		return []FileUse{readsTree}
	case "path/filepath.Glob", "text/template.ParseGlob", "(*text/template.Template).ParseGlob":
		return []FileUse{readsMatches}
	}
	if inModule(fn.Pkg().Path()) && fn.Name() == "Save" {
		return []FileUse{ReplacesFile}
	}
	return nil
}

// UsesFiles reports whether a function is given the names of files.
func UsesFiles(fn *types.Func) bool { return fileUses(fn) != nil }

// PackageFileUse returns what a function does with the nth string that an imported package gives it, if that names a file.
func PackageFileUse(fn *types.Func, n int) (use FileUse, ok bool) {
	uses := fileUses(fn)
	switch {
	case uses == nil:
		return 0, false
	case fn.Name() == "ReadDir":
		return listsFolder, true
	case strings.HasPrefix(fn.Name(), "Walk"):
		return listsTree, true
	}
	return uses[min(n, len(uses)-1)], true
}

// reportingFiles returns a function that reports the files that it is given, if it uses any.
func (s *Set) reportingFiles(fn *types.Func, adapted reflect.Value) reflect.Value {
	uses := fileUses(fn)
	if uses == nil || s.host.UsesFile == nil {
		return adapted
	}
	return reflect.MakeFunc(adapted.Type(), func(args []reflect.Value) []reflect.Value {
		var names []string
		for _, arg := range args {
			if list, ok := reflect.TypeAssert[[]string](arg); ok {
				names = append(names, list...)
			} else if arg.Kind() == reflect.String {
				names = append(names, arg.String())
			}
		}
		for i, name := range names {
			use := uses[min(i, len(uses)-1)]
			if use == usesByFlags {
				use = UseOfFlags(int(args[1].Int()))
			}
			s.ReportFile(name, use)
		}
		return dyn.Apply(adapted, args)
	})
}

// UseOfFlags returns the use of a file that is opened with some flags.
func UseOfFlags(flags int) FileUse {
	switch {
	case flags&os.O_TRUNC != 0:
		return ReplacesFile
	case flags&os.O_RDWR != 0:
		return updates
	case flags&os.O_WRONLY != 0:
		return ChangesFile
	}
	return ReadsFile
}

// mostInTree is how many files of a folder's tree are reported.
const mostInTree = 10_000

// ReportFile tells the host of the files that a name stands for.
func (s *Set) ReportFile(name string, use FileUse) {
	path, err := filepath.Abs(name)
	if err != nil || isStandardStream(name) || name == os.DevNull {
		return
	}
	switch use {
	case removes: // It fails if the file is not there.
		s.host.UsesFile(path, ReadsFile)
		s.host.UsesFile(path, ReplacesFile)
	case updates:
		s.host.UsesFile(path, ReadsFile)
		s.host.UsesFile(path, ChangesFile)
	case readsTree, listsTree, listsFolder:
		s.reportTree(path, use)
	case readsMatches: // The matches depend on what is in each folder that the pattern goes through.
		for pattern := path; ; pattern = filepath.Dir(pattern) {
			if !strings.ContainsAny(pattern, "*?[") {
				s.host.UsesFile(pattern, ReadsFile)
				return
			}
			matches, _ := filepath.Glob(pattern)
			for _, match := range matches {
				s.host.UsesFile(match, ReadsFile)
			}
		}
	default:
		s.host.UsesFile(path, use)
	}
}

// reportTree tells the host of a folder and what is in it.
func (s *Set) reportTree(root string, use FileUse) {
	count := 0
	s.host.UsesFile(root, ReadsFile)
	// With the separator, a root that is a link is followed.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Clean(path) == root {
			return nil //nolint:nilerr // The code that uses the folder is told of any error.
		}
		isLeftOut := use != readsTree && strings.HasPrefix(entry.Name(), ".")
		if !isLeftOut {
			s.host.UsesFile(path, ReadsFile)
		}
		switch count++; {
		case count >= mostInTree:
			return fs.SkipAll
		case entry.IsDir() && (isLeftOut || use == listsFolder):
			return fs.SkipDir
		}
		return nil
	})
}
