// Package testenv has what many tests share: outside programs, files and simple checks.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Tool returns the path of a program on PATH. If there is none, see [Missing].
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" is not on PATH")
	}
	return path
}

// Missing skips a test for want of something, or fails it under CI, where
// everything is meant to be installed.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if InCI() {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// InCI reports whether the environment variable CI is set.
func InCI() bool { return os.Getenv("CI") != "" }

// Sharkbook builds the command, and returns the path of the binary.
func Sharkbook(t testing.TB) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "sharkbook")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	if output, err := exec.Command("go", "build", "-o", binary, "github.com/sharkbook-go/sharkbook").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binary
}
