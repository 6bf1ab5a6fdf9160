package worker

import (
	"encoding/gob"
	"io"
	"io/fs"
	"time"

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
	// Report is empty unless the cell's Tracking asks for it.
	Report eval.Report
	// Unread is the input that the worker was sent and the cell did not read.
	Unread []byte
	// Offset is where the cell left its InputFile.
	Offset int64
}

// Explore asks the worker to run the function of a display.Explore again.
type Explore struct {
	Panel  string // its ID
	Values display.Values
	// All asks for a run at every setting instead, after which the function is freed.
	All bool
}

// Explored answers Explore, with a view for each run or else with a refusal.
type Explored struct {
	Views   []display.View
	Refusal Refusal
}

// A Refusal is why Explored has no views.
type Refusal int

// The refusals.
const (
	NotRefused Refusal = iota
	PanelGone
	ExploreStopped
	TooManySettings
	TooLarge
	CannotIsolate
)

// Names asks what cells have declared.
type Names struct {
	// Of, if not "", is the only name that the asker cares about.
	Of string
}

// ListSlow asks which functions were left to yaegi.
type ListSlow struct{}

// Assemble asks for the program that some cells make up, or with none all those that have run.
type Assemble struct{ Cells []program.Cell }

// ListStale asks about all the stale values.
type ListStale struct{}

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

// IsShellLine asks whether the name that ends some Go, after a "!", is a shell command.
type IsShellLine struct{ Source string }

// Exited is the last message from a [Worker].
type Exited struct {
	// Reason says why the worker is gone, as in "it ran out of memory".
	Reason string
}

func init() {
	for _, m := range []Message{
		Run{}, Started{}, Interrupt{}, Warning{}, Progress{}, Read{}, Input{}, ReadAt{}, FileData{}, Done{},
		Names{}, []eval.Name{}, ListSlow{}, []eval.Slow{}, Complete{}, Completion{}, Inspect{}, IsShellLine{},
		ListStale{}, eval.Note{}, Assemble{}, program.Assembly{}, LastMain{}, program.Run{}, Explore{}, Explored{},
		Pack{}, Packed{}, Unpacked{},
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
