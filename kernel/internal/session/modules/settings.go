package modules

// The go command runs in our source, so what it would have found in the user's folder
// has to be looked up there, and carried over.

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/build"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/process"
	"github.com/sharkbook-go/sharkbook/internal/text"
)

// buildVariable matches the settings that can change what the go command builds.
var buildVariable = text.LazyRegexp(`^(GO(FLAGS|EXPERIMENT|TOOLCHAIN|VERSION|WORK|ENV|FIPS140|386|AMD64|ARM|ARM64|MIPS|MIPS64|PPC64|RISCV64)|CGO_\w+|AR|CC|CXX|FC|PKG_CONFIG\w*)=`)

// describeSettings returns those of the NAME=VALUE pairs that matter to a build.
func describeSettings(pairs []string) string {
	pairs = slices.DeleteFunc(pairs, func(pair string) bool { return !buildVariable().MatchString(pair) })
	return strings.Join(slices.Sorted(slices.Values(pairs)), "\n")
}

// settings are the output of go env.
type settings map[string]string

// readSettings runs go env in dir. It returns nil if there is no go command.
func readSettings(ctx context.Context, dir string) (settings, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, nil
	}
	var messages strings.Builder
	cmd := exec.Command("go", "env", "-json")
	var output bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &output, &messages
	if err := process.Run(ctx, cmd); err != nil {
		return nil, &Error{Reason: "the go command does not work in " + dir, Details: fmt.Sprint(&messages, "go env: ", err)}
	}
	var s settings
	return s, json.Unmarshal(output.Bytes(), &s)
}

func (s settings) String() string {
	var pairs []string
	for name, value := range s {
		pairs = append(pairs, name+"="+value)
	}
	return describeSettings(pairs)
}

// flag returns the value of a flag in GOFLAGS, or "".
func (s settings) flag(name string) (value string) {
	for word := range strings.FieldsSeq(s["GOFLAGS"]) {
		if v, ok := strings.CutPrefix(strings.TrimLeft(word, `"'-`), name+"="); ok {
			value = v
		}
	}
	return value
}

// workFile returns the path of the go.work in use, or "".
func (s settings) workFile() string {
	if s["GOWORK"] == "off" {
		return ""
	}
	return s["GOWORK"]
}

// toolchain returns the go command that the user's go and toolchain lines have chosen,
// with the environment that keeps it from choosing again. One that is older than
// our source's go line has to find another.
func (s settings) toolchain(ourGo string) (command string, env []string) {
	command, err := exec.LookPath(filepath.Join(s["GOROOT"], "bin", "go"))
	if err != nil || version.Compare(s["GOVERSION"], "go"+ourGo) < 0 {
		return "go", nil
	}
	return command, []string{"GOTOOLCHAIN=local", "GOROOT=" + s["GOROOT"]}
}

// nearest returns dir, or the first folder above it, that has the named file, or "".
func nearest(name, dir string) string {
	for !exists(filepath.Join(dir, name)) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

func moduleRoot(dir string) string { return nearest("go.mod", dir) }

// folders returns the notebook's folder, and those of its local imports.
func (r Request) folders() []string {
	folders := []string{r.Dir}
	for _, path := range r.Imports {
		if build.IsLocalImport(path) {
			folders = append(folders, filepath.Join(r.Dir, path))
		}
	}
	return folders
}

// home returns the folder whose settings count: the root of the notebook's module, or
// else that of the first local import that is in one, or else the notebook's folder.
func (r Request) home() string {
	for _, dir := range r.folders() {
		if root := moduleRoot(dir); root != "" {
			return root
		}
	}
	return r.Dir
}

// surroundings describes what decides a build, other than the content of files: the
// environment, and which go.mod and go.work apply. It needs no go command.
func (r Request) surroundings() string {
	text := describeSettings(os.Environ())
	for _, dir := range r.folders() {
		text += fmt.Sprintf("\n%q %q", moduleRoot(dir), nearest("go.work", dir))
	}
	return text
}
