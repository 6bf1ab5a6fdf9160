package modules

import (
	"fmt"
	"maps"
	"slices"

	"golang.org/x/mod/semver"
)

// A versionChoice is a version that the user asked for, by go.mod or by %require.
type versionChoice struct{ version, by string }

// covers reports whether a go.mod has already asked for the version, or for a later one.
func (c versionChoice) covers(version string) bool {
	return c.by == "go.mod" && semver.Compare(c.version, version) >= 0
}

// noteVersions records the versions in the build. It adds a note for each module
// that the user names or their own code imports, unless that has the version they asked for.
func (b *builder) noteVersions(packages packageSet) {
	imported := slices.Collect(maps.Values(b.paths))
	b.Versions = map[string]string{}
	for _, p := range packages {
		if p.isLocal() {
			imported = append(imported, p.Imports...)
		} else if version := p.version(); version != "" {
			if b.Versions[p.Module.Path] = version; b.asked[p.Module.Path].by != "" {
				imported = append(imported, p.ImportPath)
			}
		}
	}
	notes := map[string]string{}
	for _, path := range imported {
		p := packages[path]
		if p == nil || p.version() == "" || builtIn().IsBuiltIn(path) {
			continue
		}
		module, used := p.Module.Path, p.version()
		switch asked, ok := b.asked[module]; {
		case asked.version == used:
		case ok && slices.Contains(fixedModules(), module):
			notes[module] = fmt.Sprintf("Using %s %s, which is built in, though %s asks for %s.", module, used, asked.by, asked.version)
		case ok:
			notes[module] = fmt.Sprintf("Using %s %s, where %s asks for %s.", module, used, asked.by, asked.version)
		case p.Module.Replace == nil:
			notes[module] = fmt.Sprintf("Using %s %s. To keep to it: %%require %[1]s@%[2]s", module, used)
		}
	}
	b.Notes = append(slices.Compact(b.Notes), slices.Sorted(maps.Values(notes))...)
}
