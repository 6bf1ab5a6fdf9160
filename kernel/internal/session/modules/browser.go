package modules

// The kernel of a live report is built as a worker is, but for WebAssembly. Every reader
// downloads it, so it is kept small, and it holds nothing of the machine that built it.

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"go/version"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/modules/shrink"
)

// A Browser says which kernel a live report needs. The Binary that is built is gzipped WebAssembly.
type Browser struct {
	// Main is the path of the package of ours whose function Main it runs.
	Main string
	// Without holds the build tags that leave out what the notebook does not use: see [Unused].
	Without []string
}

func (r Request) forBrowser() bool { return r.Browser.Main != "" }

// Unused returns the build tags for the large parts of a kernel that some code, and the files
// that it reads, have no use for. It goes by the text, and errs on the side of "used".
func Unused(code []string, files [][]byte) (tags []string) {
	text := strings.Join(code, "\n") + "\n" + string(bytes.Join(files, []byte("\n")))
	mentions := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(text) }
	for _, g := range codegen.Groups() {
		used := slices.ContainsFunc(g.Paths, func(p string) bool {
			return mentions("[\"`]" + regexp.QuoteMeta(p) + "[\"`]|\\b" + path.Base(p) + `\.\s*[A-Z]`)
		})
		if !used && (g.Name != "images" || !mentions(`\bimage\.\s*Decode`)) { // which finds their formats by itself
			tags = append(tags, g.Tag())
		}
	}
	if !mentions(`\.\s*Save\b|\bRaster\b`) {
		tags = append(tags, codegen.TagPrefix+"raster")
	}
	if !mentions(`\bLoadLocation\b`) {
		tags = append(tags, codegen.TagPrefix+"zones")
	}
	if utf8.ValidString(text) && !mentions(`\x00|\bEncoding\b`) {
		tags = append(tags, codegen.TagPrefix+"encodings")
	}
	return tags
}

// inlined holds the patterns of the packages in which cells spend their time. The others are
// compiled without inlining, which makes the kernel a tenth smaller.
const inlined = `runtime internal/... sync/... reflect math/... sort strconv strings bytes bufio container/... unicode/utf8
	` + ourModule + `/kernel/internal/backend/vm ` + ourModule + `/kernel/internal/runtime/rt ` + ourModule + `/kernel/internal/runtime/dyn`

// prepareForBrowser chooses the flags of the build, given the imported packages.
func (b *builder) prepareForBrowser(packages packageSet) error {
	tags := slices.Clone(b.Request.Browser.Without)
	b.goFlags = []string{"-trimpath", "-gcflags=all=-l"}
	patterns := strings.Fields(inlined)
	for path, p := range packages {
		tags = slices.DeleteFunc(tags, func(tag string) bool {
			return tag == codegen.GroupOf(path).Tag() || p.Module != nil && p.Module.Path == ourModule
		})
		if !p.Standard && b.own[path] == nil {
			patterns = append(patterns, path)
		}
	}
	// The closure compiler can run all code, if it knows how the go command's release lays out memory.
	if version.Lang(b.settings["GOVERSION"]) == version.Lang(runtime.Version()) && vm.Supported() && retype.Supported() {
		tags = append(tags, codegen.TagPrefix+"yaegi")
	}
	for _, pattern := range patterns {
		b.goFlags = append(b.goFlags, "-gcflags="+pattern+"=")
	}
	b.goFlags = append(b.goFlags, "-tags="+strings.Join(append(tags, b.settings.flag("tags")), ","),
		// The record of the build would name the folders of local modules.
		"-ldflags=-s -w -X runtime.modinfo= "+b.settings.flag("ldflags"))
	b.leaveOutData(tags)
	return b.patchGo()
}

// leaveOutData hides from the build the library's comments, which a page does not show, and the types of the groups that it lacks.
func (b *builder) leaveOutData(tags []string) {
	library := filepath.Join(b.sourceDir, "kernel/internal/runtime/library")
	comments, _ := fs.Glob(os.DirFS(library), codegen.DataFile("*", ".json")) // The pattern is valid.
	for _, name := range comments {
		b.overlay[filepath.Join(library, name)] = ""
	}
	for _, g := range codegen.Groups() {
		for _, path := range g.Paths {
			if slices.Contains(tags, g.Tag()) {
				b.overlay[filepath.Join(library, codegen.DataFile(path, ".types"))] = ""
			}
		}
	}
}

// packForBrowser puts the binary in the cache, and reads the script that runs it.
func (b *builder) packForBrowser(ctx context.Context, binary string) error {
	root, err := b.goCommand(ctx, "list", "-f={{.Root}}", "runtime") // of the toolchain that has just run
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return &Error{Reason: "this Go has no wasm_exec.js, which runs the kernel in a browser", Details: err.Error()}
	}
	wasm, err := os.ReadFile(binary)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // which is a valid level
	_, err = w.Write(shrink.Program(wasm, b.shrinking))
	b.Loader, b.Binary = string(loader), strings.TrimSuffix(b.Binary, ".exe")+".wasm.gz"
	return errors.Join(err, w.Close(), wholefile.Write(b.Binary, packed.Bytes()))
}
