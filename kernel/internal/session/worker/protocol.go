// Package worker is the process in which cells run, and the handle by which a
// supervisor drives it.
//
// The worker is the supervisor's own binary, started again: see [Start] and
// [TakeOver]. If cells import other packages, it is one that package modules has
// built. The two talk over one channel, a pair of pipes that carries
// gob-encoded messages, so that streams, displays and requests for input keep
// the order in which the cell made them. The worker's real standard streams
// are no part of the channel, and a stray write cannot corrupt it. The worker
// exits when the channel closes, which the system sees to when the supervisor
// dies.
//
// The supervisor makes one request at a time:
//
//	Run       -> Started, then any of display.Output, Warning, Progress, Read and ReadAt, then Done
//	Names     -> []eval.Name
//	ListSlow  -> []eval.Slow
//	Assemble  -> program.Assembly
//	LastMain  -> program.Run
//	Complete  -> Completion
//	Inspect   -> Inspection
//	CanNegate -> Negation
//
// During a Run it may send Interrupt, and it answers each Read with Input and
// each ReadAt with FileData. Goroutines that a cell left behind can produce
// output at any time.
package worker

import (
	"encoding/gob"
	"io"
	"io/fs"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/assist"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/program"
)

// A Message is a value of one of the types that the package comment lists.
type Message any

// Run asks the worker to run a cell.
type Run struct {
	Cell    eval.Cell
	Shell   bool            // whether the cell's source is a shell command, and not Go
	Display display.Options // without Warn: see Warning
	Lang    i18n.Lang
	// File is set if standard input is a regular file. The worker then reads it
	// with ReadAt, and otherwise with Read.
	File *InputFile
}

// An InputFile describes a standard input that is a regular file.
type InputFile struct {
	Size    int64
	Offset  int64 // of the next read
	Mode    fs.FileMode
	ModTime time.Time
}

// Started says that the worker has taken up a Run.
type Started struct{}

// Interrupt asks the worker to stop the running cell.
type Interrupt struct{ Reason string }

// Warning says that a display falls short.
type Warning struct{ Text string }

// Progress says how far a sweep has come.
type Progress struct{ Done, Total int }

// Read says that the cell waits for standard input.
type Read struct{}

// Input answers a Read with data, or else with a failure, or else with neither
// at the end of input.
type Input struct {
	Data    []byte
	Failure string
}

// ReadAt asks for a part of the InputFile.
type ReadAt struct {
	Offset int64
	Size   int
}

// FileData answers a ReadAt, as Input does a Read.
type FileData Input

// Done ends a Run.
type Done struct {
	Error *eval.Error
	// Unread is the input that the worker was sent and the cell did not read.
	Unread []byte
	// Offset is where the cell left its InputFile.
	Offset int64
}

// Names asks what cells have declared.
type Names struct{}

// ListSlow asks which functions were left to yaegi.
type ListSlow struct{}

// Assemble asks for the program that the cells make up.
type Assemble struct{}

// LastMain asks about the last cell's run of main.
type LastMain struct{}

// Complete asks what fits at a byte offset in some Go.
type Complete struct {
	Source string
	Offset int
}

// Completion answers Complete.
type Completion = assist.Completion

// Inspect asks about the name at a byte offset in some Go.
type Inspect struct {
	Source string
	Offset int
}

// Inspection answers Inspect; with no text if nothing is known.
type Inspection struct{ Text string }

// CanNegate asks whether the name that ends some Go can follow a "!".
type CanNegate struct{ Source string }

// Negation answers CanNegate.
type Negation struct{ IsGo bool }

// Exited is the last message from a [Process].
type Exited struct {
	// Reason says why the worker is gone, as in "it ran out of memory".
	Reason string
}

func init() {
	for _, m := range []Message{
		Run{}, Started{}, Interrupt{}, Warning{}, Progress{}, Read{}, Input{}, ReadAt{}, FileData{}, Done{},
		Names{}, []eval.Name{}, ListSlow{}, []eval.Slow{}, Complete{}, Completion{}, Inspect{}, Inspection{}, CanNegate{}, Negation{},
		Assemble{}, program.Assembly{}, LastMain{}, program.Run{},
		display.Stream{}, display.Data{}, display.Erase{},
	} {
		gob.Register(m)
	}
}

// A channel is one end of the link between supervisor and worker. One
// goroutine at a time may send, and one receive.
type channel struct {
	encoder *gob.Encoder
	decoder *gob.Decoder
}

func newChannel(r io.Reader, w io.Writer) channel {
	return channel{gob.NewEncoder(w), gob.NewDecoder(r)}
}

func (c channel) send(m Message) error { return c.encoder.Encode(&m) }

func (c channel) receive() (Message, error) {
	var m Message
	err := c.decoder.Decode(&m)
	return m, err
}
