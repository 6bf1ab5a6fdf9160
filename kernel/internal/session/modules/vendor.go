package modules

// The go command reads only the main module's vendor folder. So each of the user's
// vendored modules is replaced by its folder, which the overlay gives a go.mod.

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/process"
)

// A vendoredModule is a module in vendor/modules.txt.
type vendoredModule struct {
	path, version, goVersion string
	packages                 []string
}

// addVendored adds the project's vendor folder, if go build would use it.
func (b *builder) addVendored(ctx context.Context, ours *goMod, p *project) error {
	vendor := filepath.Join(p.dir, "vendor")
	b.addInput("vendor", p.dir, []string{"vendor/modules.txt"})
	manifest, err := os.ReadFile(filepath.Join(vendor, "modules.txt"))
	byDefault := version.Compare("go"+p.goVersion, "go1.14") >= 0 && strings.HasPrefix(string(manifest), "## workspace") == (p.work != nil)
	if mode := b.settings.flag("mod"); err != nil || mode != "vendor" && (mode != "" || !byDefault) {
		return nil
	}
	check := exec.Command("go", "list", "-m")
	var output strings.Builder
	check.Dir, check.Stdout, check.Stderr = p.dir, &output, &output
	if process.Run(ctx, check) != nil {
		return &Error{Reason: "cannot use the vendor folder in " + p.dir, Details: output.String()}
	}
	for _, m := range parseVendored(string(manifest)) {
		if m.path == ourModule || slices.Contains(fixedModules(), m.path) || m.packages == nil && b.own.hasModule(m.path) {
			continue
		}
		dir := filepath.Join(vendor, m.path)
		err = errors.Join(err,
			b.addFile(filepath.Join(dir, "go.mod"), fmt.Appendf(nil, "module %s\n\ngo %s\n", m.path, m.goVersion)),
			ours.AddRequire(m.path, m.version), ours.AddReplace(m.path, "", dir, ""))
		b.supplyOwnPackages(m, vendor)
	}
	return err
}

// supplyOwnPackages adds the packages of a vendored module that only the worker needs.
func (b *builder) supplyOwnPackages(m vendoredModule, vendor string) {
	for path, p := range b.own {
		if p.Module == nil || p.Module.Path != m.path || slices.Contains(m.packages, path) {
			continue
		}
		entries, _ := os.ReadDir(p.Dir) // The build says so if they are missing.
		for _, entry := range entries {
			if !entry.IsDir() && entry.Name() != "go.mod" {
				b.overlay[filepath.Join(vendor, path, entry.Name())] = filepath.Join(p.Dir, entry.Name())
			}
		}
	}
}

func parseVendored(manifest string) (modules []vendoredModule) {
	for line := range strings.Lines(manifest) {
		switch words, last := strings.Fields(line), len(modules)-1; {
		case len(words) >= 3 && words[0] == "#" && words[2] != "=>": // # PATH VERSION
			modules = append(modules, vendoredModule{path: words[1], version: words[2], goVersion: "1.16"})
		case last < 0:
		case len(words) >= 3 && words[0] == "##" && words[len(words)-2] == "go": // ## explicit; go VERSION
			modules[last].goVersion = words[len(words)-1]
		case len(words) == 1:
			modules[last].packages = append(modules[last].packages, words[0])
		}
	}
	return modules
}
