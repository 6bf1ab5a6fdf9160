package engine

import (
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/livepage"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A Request is what the page asks. Its JSON, and that of the other types here, is described in kernel.js.
type Request struct {
	// ID is repeated in the one reply that answers it.
	ID   int  `json:"id"`
	Kind Kind `json:"kind"`

	Edits Edits `json:"edits"`
	// Cell is the index of the cell that the reader has asked to run, if any.
	Cell *int `json:"cell"`
	// Panel counts the page's panels from 0.
	Panel  int            `json:"panel"`
	Values display.Values `json:"values"`
	// Before and After are the source on the two sides of the cursor.
	Before string `json:"before"`
	After  string `json:"after"`
}

// A Kind is a kind of request.
type Kind string

// The kinds, with the fields that they use.
const (
	// Run brings the page up to date with Edits and Cell. It is answered once that has ended, or a newer run has begun.
	Run Kind = "run"
	// Stop ends all the others. It is answered at once.
	Stop Kind = "stop"
	// Cancel ends the request with its ID, and has no answer of its own.
	Cancel Kind = "cancel"
	// Explore gives the view of Panel at Values.
	Explore Kind = "explore"
	// Complete gives the names that fit between Before and After.
	Complete Kind = "complete"
	// Export gives the notebook as a file, with Edits.
	Export Kind = "export"
)

// A Reply answers a request, or else has no ID and holds a patch.
type Reply struct {
	ID    int    `json:"id,omitempty"`
	Error string `json:"error,omitempty"`

	Patch *livepage.Patch `json:"patch,omitempty"`
	// Faults come with a patch.
	Faults []runner.Fault `json:"faults,omitempty"`

	// Ended says that a run went to its end, or to a cell's error.
	Ended      bool         `json:"ended,omitempty"`
	View       *export.View `json:"view,omitempty"`
	Completion *Completion  `json:"completion,omitempty"`
	Download   *Download    `json:"download,omitempty"`
}

// A Completion lists what may replace the end of the source before the cursor.
type Completion struct {
	Replaces   string      `json:"replaces"`
	Candidates []Candidate `json:"candidates"`
}

// A Candidate is a name, with its type if that is known.
type Candidate struct {
	Text string `json:"text"`
	Type string `json:"type"`
}

// A Download is a file for the reader.
type Download struct {
	Name string `json:"name"`
	Text string `json:"text"`
}
