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
	readsEntries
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

// PackageFileUse returns what a function does with the nth string that an imported package gives it,
// if that names a file. flags are those of os.OpenFile.
func PackageFileUse(fn *types.Func, n, flags int) (use FileUse, ok bool) {
	uses := fileUses(fn)
	if uses == nil {
		return 0, false
	}
	switch use = uses[min(n, len(uses)-1)]; {
	case use == usesByFlags:
		use = useOf(flags)
	case fn.Name() == "ReadDir": // No code of a cell's shows that the folder is listed.
		use = readsEntries
	}
	return use, true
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
				use = useOf(int(args[1].Int()))
			}
			s.ReportFile(name, use)
		}
		return dyn.Apply(adapted, args)
	})
}

// useOf returns the use of a file that is opened with some flags.
func useOf(flags int) FileUse {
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
	case readsEntries:
		s.host.UsesFile(path, ReadsFile)
		entries, _ := os.ReadDir(path) // The package is told of any error.
		for _, entry := range entries[:min(len(entries), mostInTree)] {
			if !strings.HasPrefix(entry.Name(), ".") {
				s.host.UsesFile(filepath.Join(path, entry.Name()), ReadsFile)
			}
		}
	case readsTree:
		count := 0
		_ = filepath.WalkDir(path, func(found string, _ fs.DirEntry, _ error) error {
			s.host.UsesFile(found, ReadsFile)
			if count++; count >= mostInTree {
				return fs.SkipAll
			}
			return nil
		})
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
