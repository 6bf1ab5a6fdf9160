// Package program makes one Go file that prints what a notebook's main last printed.
//
// The file has main, the declarations that it needs, and the statements that set up its
// variables, in the order in which they ran. Those are found by going back from main's run,
// as a compiler finds live variables. Statements that only look at things are left out.
//
// Of some statements the source does not tell. fmt.Println(solve()) is most likely a trial,
// but solve may leave a variable changed, and set-up may depend on the clock. So a file comes
// with a [Comparison] where there can be one, and may be used only if it passes. A file
// that rests on a guess must have one.
package program

import (
	"cmp"
	"errors"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
)

// A Cell is Go that has compiled, and what came of running it.
type Cell struct {
	Name, Source string
	Line         int // the number of the first line
	Origin       cell.Origin

	// Failed is set if it did not run to its end. It had then declared Defined variables,
	// and was at FailedLine, which is 0 if that is not known.
	Failed              bool
	Defined, FailedLine int

	// Input is the same for cells that had the same standard input, and OwnInput is set if
	// that was for this cell alone. Read is what it read, but for earlier runs of main.
	// ReadLost says that there was more than has been kept.
	Input              int
	OwnInput, ReadLost bool
	Read               []byte

	// Main is its last run of main, or nil.
	Main *Run
}

// A Run is one run of main.
type Run struct {
	Printed uint32 // a checksum of its standard output
	Took    time.Duration
}

// A Program is a file that compiles by itself, with only the standard library.
type Program struct {
	// Text is formatted as gofmt would.
	Text string
	// Located is the same program with line directives, so that messages and panics
	// give the cells' names and lines.
	Located string
	// Guessed says that the source does not show it to be right. It then has a Comparison.
	Guessed    bool
	Comparison *Comparison
}

// A Comparison is a run that a program must repeat. The program has no effect on the
// outside but to print.
type Comparison struct {
	Input []byte
	Run
}

// An Assembly is what can be made of a notebook.
type Assembly struct {
	// Programs are the candidates, the shortest first. Failure says why there is no
	// program, if none of them passes its comparison.
	Programs []Program
	Failure  string
	// Unrun says why the notebook has not shown what the programs print, or is "".
	Unrun string
}

const printsOtherwise = "the file would not print what main last did, on the same input. Restart and run all the cells; " +
	"if this stays, the output depends on chance, the clock, or the order of a map or of goroutines"

// Assemble returns the program that the cells make up, given in the order in which they ran.
func Assemble(lib *library.Library, cells []Cell) Assembly {
	n, err := replay(lib, cells)
	if err == nil && n.declared["main"] == nil {
		err = errors.New("no cell above declares func main")
	}
	if err != nil {
		return Assembly{Failure: err.Error()}
	}
	var a Assembly
	for _, cautious := range []bool{false, true} {
		s := n.choose(cautious)
		p, err := s.program()
		if a.Unrun = s.unrun; err == nil && (len(a.Programs) == 0 || p.Text != a.Programs[0].Text) {
			a.Programs = append(a.Programs, p)
		}
		switch {
		case err != nil && a.Failure == "":
			a.Failure = err.Error()
		case err == nil && !p.Guessed:
			a.Failure = cmp.Or(a.Failure, printsOtherwise)
			return a
		case err == nil:
			a.Failure = s.doubt.Error()
		}
	}
	return a
}
