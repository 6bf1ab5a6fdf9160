// Package lazyregexp compiles a regular expression when it is first used. Compiling
// them all as packages are initialised would slow the start of every command, and
// of every worker.
package lazyregexp

import (
	"regexp"
	"sync"
)

// New returns a function that gives the result of [regexp.MustCompile].
func New(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
