package testenv

import "flag"

var slow = flag.Bool("slow", false, "also run the slow cases, as CI does")

// Slow reports whether the slow cases are to run. A package that asks must be in .ci/run's list of those that get -slow.
func Slow() bool { return *slow }

// A Skipper is a test, or a script of one.
type Skipper interface{ Skip(args ...any) }

// NeedSlow skips the rest of a test unless [Slow].
func NeedSlow(t Skipper) {
	if !Slow() {
		t.Skip("needs -slow")
	}
}
