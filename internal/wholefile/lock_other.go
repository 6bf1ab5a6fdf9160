//go:build !unix

package wholefile

import "os"

// lock has nothing to do, since Windows does not remove a file that is open.
func lock(*os.File) {}

// removeUnlocked removes a file, unless it is in use.
func removeUnlocked(name string) { os.Remove(name) }
