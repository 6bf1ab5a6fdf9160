package library

import (
	"context"
	"encoding/json"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
)

// Doc returns the doc comment on a name, as [codegen.Comments] spells it, or ""
// if there is none to be had. Ours are embedded. Other people's are not, and
// are read from their source if this machine has it.
func (l *Library) Doc(path, name string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	comments, ok := l.docs[path]
	if !ok {
		comments = readDocs(path, l.added[path].Dir)
		l.docs[path] = comments
	}
	return comments[name]
}

// readDocs reads the comments of a package whose source is in dir, or "" if that is not known.
func readDocs(path, dir string) codegen.Comments {
	var comments codegen.Comments
	if text, err := data.ReadFile(codegen.DataFile(path, ".json")); err == nil && json.Unmarshal(text, &comments) == nil {
		return comments
	}
	if runtime.GOOS == "js" { // which has no source to read, and is spared the code for that
		return nil
	}
	if dir == "" {
		dir = sourceDir(path)
	}
	if dir != "" {
		comments, _ = codegen.ReadComments(dir, runtime.GOOS) // documentation is optional
	}
	return comments
}

// sourceDir returns the folder where a package's source should be, or "".
func sourceDir(path string) string {
	if !codegen.IsStandard(path) {
		return moduleCacheDir(path)
	}
	if root := goRoot(); root != "" {
		return filepath.Join(root, "src", path)
	}
	return ""
}

// goRoot finds a Go installation: the one that GOROOT names or that built this
// program, or else the one on PATH.
func goRoot() string {
	if root := build.Default.GOROOT; root != "" {
		if _, err := os.Stat(filepath.Join(root, "src", "builtin")); err == nil {
			return root
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	ask := exec.CommandContext(ctx, "go", "env", "GOROOT")
	ask.Env = append(os.Environ(), "GOROOT=", "GOTOOLCHAIN=local") // never download one
	root, err := ask.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(root))
}

// moduleCacheDir is where the build that made this program left a dependency.
func moduleCacheDir(path string) string {
	cache := os.Getenv("GOMODCACHE")
	if roots := filepath.SplitList(build.Default.GOPATH); cache == "" && len(roots) > 0 {
		cache = filepath.Join(roots[0], "pkg", "mod")
	}
	info, ok := debug.ReadBuildInfo()
	if !ok || cache == "" {
		return ""
	}
	for _, module := range info.Deps {
		if folder, ok := strings.CutPrefix(path, module.Path+"/"); ok {
			return filepath.Join(cache, module.Path+"@"+module.Version, folder)
		}
	}
	return ""
}

// IsOurs reports whether a package is part of this module.
func (l *Library) IsOurs(path string) bool {
	return strings.HasPrefix(path, "github.com/sharkbook-go/sharkbook/")
}
