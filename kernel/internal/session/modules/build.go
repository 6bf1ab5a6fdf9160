package modules

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"go/build"
	"os"
	"path/filepath"

	"github.com/sharkbook-go/sharkbook/kernel/internal/session/modules/shrink"
)

// mainPackage is where the generated main appears in our source.
const mainPackage = "kernel/internal/session/builtworker"

// A builder makes one BuiltWorker.
type builder struct {
	Hooks
	BuiltWorker
	cache    *cache
	settings settings
	goPath   string     // the go command
	goEnv    []string   // what it needs in its environment
	goFlags  []string   // what it needs on its command line
	own      packageSet // what every worker has
	// needsOldAliases says that the user's GODEBUG defaults have gotypesalias=0, which the worker's do not.
	needsOldAliases bool
	shrinking       shrink.Options // of a kernel for browsers

	sourceDir string                   // our source, where the go command runs
	scratch   string                   // the files of this build
	overlay   map[string]string        // from a path that the go command sees to a file in scratch
	paths     map[string]string        // from an import to its package's path
	asked     map[string]versionChoice // by module
	reported  map[string]bool          // the go command's lines of progress, which it repeats
}

func (b *builder) build(ctx context.Context, key string) (err error) {
	b.overlay, b.paths, b.asked = map[string]string{}, map[string]string{}, map[string]versionChoice{}
	b.reported = map[string]bool{}
	if b.scratch, err = os.MkdirTemp(b.cache.dir, "build-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.sourceDir, err = b.cache.folder("source-"+b.cache.sourceDigest, b.scratch, b.cache.unpackSource); err != nil {
		return err
	}
	for _, path := range b.Request.Imports {
		if build.IsLocalImport(path) {
			if err := b.checkLocal(path); err != nil {
				return err
			}
		}
	}
	names := b.Request.names()
	if b.settings == nil && b.Request.forBrowser() {
		return &Error{Reason: "building the kernel of a live report needs Go, but the go command is not on PATH; see https://go.dev/dl/"}
	}
	if b.settings == nil {
		return &Error{Reason: fmt.Sprintf("importing %s needs Go, but the go command is not on PATH; see https://go.dev/dl/", names), NeedsGo: true}
	}
	// The inputs are recorded before anything is compiled, so that no edit goes unseen.
	if file := b.settings["GOENV"]; filepath.IsAbs(file) {
		b.addInput("a setting of go env", filepath.Dir(file), []string{filepath.Base(file)})
	}
	if err := b.writeGoMod(ctx); err != nil {
		return err
	}
	packages, err := b.list(ctx)
	if err != nil {
		return err
	}
	b.noteVersions(packages)
	if b.Request.forBrowser() {
		if err := b.prepareForBrowser(packages); err != nil {
			return err
		}
		b.Status("Compiling the kernel for browsers. The first time can take a few minutes.")
	} else {
		b.Status("Compiling " + names + " into a worker. The first time can take a minute or two.")
	}
	if packages, err = b.list(ctx, "-export", "-v"); err != nil {
		return err
	}
	if err := b.generate(packages); err != nil {
		return err
	}
	// Windows needs the extension, and the other systems do not mind it.
	binary := filepath.Join(b.scratch, "worker.exe")
	flags := []string{"-v", "-o", binary}
	if b.settings.flag("ldflags") == "" && !b.Request.forBrowser() { // Ours would replace the user's.
		flags = append(flags, "-ldflags=-s -w")
	}
	if _, err := b.goCommand(ctx, "build", append(flags, "./"+mainPackage)...); err != nil {
		if b.Request.Compiled != "" {
			err = fmt.Errorf("%w: %w", ErrCompiledCells, err)
		}
		return err
	}
	b.Binary = filepath.Join(b.cache.dir, "worker-"+key+"-"+rand.Text()[:8]+".exe")
	if b.Request.forBrowser() {
		return b.packForBrowser(ctx, binary)
	}
	return os.Rename(binary, b.Binary)
}

// addFile makes the go command see a file that is not on the disk at that path.
func (b *builder) addFile(path string, content []byte) error {
	if b.overlay[path] == "" {
		b.overlay[path] = filepath.Join(b.scratch, fmt.Sprint("overlay", len(b.overlay), filepath.Ext(path))) // Cgo goes by the extension.
	}
	return os.WriteFile(b.overlay[path], content, 0o600)
}

// writeOverlay returns the path of the file for the go command's -overlay.
func (b *builder) writeOverlay() (string, error) {
	text, err := json.Marshal(struct{ Replace map[string]string }{b.overlay})
	if err != nil {
		return "", err
	}
	path := filepath.Join(b.scratch, "overlay.json")
	return path, os.WriteFile(path, text, 0o600)
}
