//go:build unix

package wholefile

import (
	"os"

	"golang.org/x/sys/unix"
)

// lock marks a file as in use until it is closed, or its process ends. Where the
// file system has no locks, removeUnlocked gets none either.
func lock(f *os.File) { _ = unix.Flock(int(f.Fd()), unix.LOCK_EX) }

// removeUnlocked removes a file, unless it is in use.
func removeUnlocked(name string) {
	f, err := os.Open(name)
	if err != nil {
		return
	}
	defer f.Close()
	if unix.Flock(int(f.Fd()), unix.LOCK_SH|unix.LOCK_NB) == nil {
		os.Remove(name)
	}
}
