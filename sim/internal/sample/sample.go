// Package sample reads the examples of a problem's statement.
package sample

import (
	"fmt"
	"io/fs"

	"github.com/sharkbook-go/sharkbook/sim/internal/check"
)

// A Set is the files samples/sample-N.in of a problem, with N from 1 to Count.
type Set struct {
	Problem string // its title, for messages
	Count   int
	Files   fs.FS
}

// Input returns the text of example n.
func (s Set) Input(n int) string {
	check.Require(check.Range("the number of a "+s.Problem+" sample", n, 1, s.Count))
	return string(check.Must(fs.ReadFile(s.Files, fmt.Sprintf("samples/sample-%d.in", n))))
}

// All returns the text of every example.
func (s Set) All() []string {
	all := make([]string, s.Count)
	for i := range all {
		all[i] = s.Input(i + 1)
	}
	return all
}
