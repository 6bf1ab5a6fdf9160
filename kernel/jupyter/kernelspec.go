package jupyter

import (
	_ "embed" // for the logo
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
)

const specFile = "kernel.json"

//go:embed logo.svg
var logo []byte

// goRunBinary matches where "go run" keeps what it builds: in its work folder,
// or in the build cache.
var goRunBinary = text.LazyRegexp(`(/go-build\d+/b\d+/exe|/[0-9a-f]{64}-d)/[^/]+$`)

// SpecDir returns the folder in which Jupyter looks for the kernel: under
// prefix, as for a virtual environment, or the user's own if prefix is "".
func SpecDir(prefix string) (string, error) {
	data := filepath.Join(prefix, "share", "jupyter")
	if prefix == "" {
		var err error
		if data, err = userDataDir(runtime.GOOS); err != nil {
			return "", err
		}
	}
	return filepath.Abs(filepath.Join(data, "kernels", kernelName))
}

// userDataDir returns what "jupyter --data-dir" prints.
func userDataDir(goos string) (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	variable, underHome := "XDG_DATA_HOME", ".local/share/jupyter"
	switch goos {
	case "darwin":
		variable, underHome = "", "Library/Jupyter"
	case "windows":
		variable, underHome = "APPDATA", ".jupyter/data"
	}
	if dir := os.Getenv(variable); dir != "" {
		return filepath.Join(dir, "jupyter"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, underHome), err
}

// Install writes to dir a kernelspec that starts "binary kernel CONNECTION_FILE".
// A binary that "go run" built would not last, so that is copied to dir.
// A kernel.json that was edited is first copied to a backup beside it.
// Any flags are added to the kernel's command.
//
// Install returns the binary that the kernelspec names, and the backup, or "" if none was needed.
func Install(dir, binary string, flags ...string) (installed, backup string, err error) {
	binary, err = filepath.Abs(binary)
	if err != nil {
		return "", "", err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", "", err
	}
	if goRunBinary().MatchString(filepath.ToSlash(binary)) {
		if binary, err = copyBinary(dir, binary); err != nil {
			return "", "", err
		}
	}
	spec, err := json.MarshalIndent(object{
		"argv":                    append([]string{binary, "kernel", "{connection_file}"}, flags...),
		"display_name":            "Go (sharkbook)",
		"language":                "go",
		"interrupt_mode":          "message", // Windows has no signals
		"kernel_protocol_version": protocolVersion,
	}, "", "  ")
	if err != nil {
		return "", "", err
	}
	if err := wholefile.Write(filepath.Join(dir, "logo-svg.svg"), logo); err != nil {
		return "", "", err
	}
	backup, err = wholefile.Origin{}.Write(filepath.Join(dir, specFile), append(spec, '\n'))
	return binary, backup, err
}

func copyBinary(dir, binary string) (string, error) {
	name := kernelName
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	path, err := filepath.Abs(filepath.Join(dir, name))
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(binary)
	if err != nil {
		return "", err
	}
	if err := wholefile.Write(path, data); err != nil {
		return "", err
	}
	return path, os.Chmod(path, 0o755)
}

// Uninstall removes dir, if it holds a kernelspec.
func Uninstall(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, specFile)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("no kernel is installed in %s", dir)
	} else if err != nil {
		return err
	}
	return os.RemoveAll(dir)
}
