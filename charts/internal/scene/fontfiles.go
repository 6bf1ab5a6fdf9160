//go:build !js

package scene

import (
	"path/filepath"

	"github.com/flopp/go-findfont"
)

// fontFiles returns the paths of the system's fonts.
func fontFiles() []string {
	// Under WSL the fonts with Hangul are Windows', where findfont does not look.
	windows, _ := filepath.Glob("/mnt/c/Windows/Fonts/*")
	return append(windows, findfont.List()...)
}
