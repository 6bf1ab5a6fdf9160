package input

import (
	"fmt"
	"io/fs"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// Samples are the examples of a problem's statement: the files samples/sample-N.in,
// with N from 1 to Count.
type Samples struct {
	Problem string // its title, for messages
	Count   int
	Files   fs.FS
}

// Input returns the text of example n.
func (s Samples) Input(n int) string {
	validate.Require(validate.Range("the number of a "+s.Problem+" sample", n, 1, s.Count))
	return string(validate.Must(fs.ReadFile(s.Files, fmt.Sprintf("samples/sample-%d.in", n))))
}

// All returns the text of every example.
func (s Samples) All() []string {
	return lists.Of(s.Count, func(i int) string { return s.Input(i + 1) })
}
