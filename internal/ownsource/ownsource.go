// Package ownsource holds the source of this module, in a program that embeds it.
// The kernel builds a new worker from it when a cell imports a package that is not
// built in, so that this works wherever the binary is installed.
package ownsource

import "io/fs"

var registered fs.FS

// Register records the module's root folder. It is called during initialisation.
func Register(root fs.FS) { registered = root }

// FS returns the module's root folder, or nil if this program does not embed it.
func FS() fs.FS { return registered }
