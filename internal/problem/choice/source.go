// Package choice records the choices from which a generator makes an input, and shrinks
// the input by simplifying those and generating again. One shrinker so serves every
// problem, and a shrunk input is as valid as any other that the generator makes.
//
// The choices form a tree. A list or a grid is a block, with a branch for each item, so
// that a smaller size can drop any of the items and leave the others as they were.
package choice

import (
	"bytes"
	"encoding/gob"
)

// A Choice is a number from a range, or else a block.
type Choice struct {
	Kind             Kind
	Value, Low, High int
	// A block has Rows×Cols items, row by row. A list has one column.
	Rows, Cols int
	Items      []Tape
}

// A Kind says what a choice stands for, as far as shrinking must know.
type Kind uint8

// The kinds of choice.
const (
	Number Kind = iota
	Size        // how many there are of something
	Row         // of a cell on a grid, which moves up if a row above it is dropped
	Col
	Block
)

// A Tape is choices in the order in which they were made.
type Tape []Choice

// A Cut says which rows and columns a block drops, if it is smaller than it was on the
// tape: those from these indexes on, or the last ones if there are too few.
type Cut struct{ Row, Col int }

// A Source makes the choices of one input: at random, or by following a tape.
type Source struct{ state state }

// A state is all that a Source sends to a generator in another process, and gets back.
type state struct {
	Seed, Number int
	Label        string
	Stream       uint64 // see Source.below

	Replays bool
	Old     Tape  // what is left of the branch that is being followed
	Values  []int // or else plain values, whatever the tree's shape
	Cut     Cut
	Missing int // how many choices were not on the tape

	Records bool
	Made    Tape
}

// New returns the source of an input of a seed. Its choices depend on nothing else.
func New(seed, number int) *Source {
	return &Source{state{Seed: seed, Number: number, Stream: mix(mix(uint64(seed)) + uint64(number))}}
}

// Record is [New] for a source that keeps its tape.
func Record(seed, number int) *Source {
	s := New(seed, number)
	s.state.Records = true
	return s
}

// Follow returns a source that chooses the given values in turn, and keeps its tape.
func Follow(values []int) *Source {
	return &Source{state{Replays: true, Records: true, Values: values}}
}

func replay(tape Tape, cut Cut) *Source {
	return &Source{state{Replays: true, Records: true, Old: tape, Cut: cut}}
}

// Origin returns what was given to [New], for a generator with randomness of its own.
func (s *Source) Origin() (seed, number int) { return s.state.Seed, s.state.Number }

// Replays reports whether the choices are given, and not random.
func (s *Source) Replays() bool { return s.state.Replays }

// Tape returns the choices that were made, if the source keeps them.
func (s *Source) Tape() Tape { return s.state.Made }

// SetLabel names the input, for a generator that has a better name than its number.
func (s *Source) SetLabel(name string) { s.state.Label = name }

// Label returns what was given to [Source.SetLabel].
func (s *Source) Label() string { return s.state.Label }

// Choose returns the tape's next value, within the range, or else fresh if there is no tape.
func (s *Source) Choose(kind Kind, low, high, fresh int) int {
	c := Choice{Kind: kind, Value: fresh, Low: low, High: high}
	if s.state.Replays {
		c.Value = min(max(s.next(c), low), high)
	}
	if s.state.Records {
		s.state.Made = append(s.state.Made, c)
	}
	return c.Value
}

// maxMissing is how many choices past the end of a tape are the simplest ones. Later ones
// are random, or a generator that draws again until it likes the result would never end.
const maxMissing = 100

// next returns the value that the tape has in the place of c.
func (s *Source) next(c Choice) int {
	st := &s.state
	if len(st.Values) > 0 {
		value := st.Values[0]
		st.Values = st.Values[1:]
		return value
	}
	if len(st.Old) == 0 || st.Old[0].Kind == Block {
		if st.Missing++; st.Missing > maxMissing {
			return s.uniform(c.Low, c.High)
		}
		return c.simplest()
	}
	old := st.Old[0]
	st.Old = st.Old[1:]
	if dropped := old.High - c.High; dropped > 0 && (c.Kind == Row || c.Kind == Col) {
		first := c.Low + st.Cut.Row
		if c.Kind == Col {
			first = c.Low + st.Cut.Col
		}
		return max(old.Value-dropped, min(old.Value, first))
	}
	return old.Value
}

// Block calls item for each cell of a grid, row by row, and gives each its own branch of the tape.
func (s *Source) Block(rows, cols int, item func(row, col int)) {
	st := &s.state
	var old Choice
	for len(st.Old) > 0 && old.Kind != Block {
		old, st.Old = st.Old[0], st.Old[1:]
	}
	rest, before := st.Old, st.Made
	block := Choice{Kind: Block, Rows: rows, Cols: cols}
	for row := range rows {
		for col := range cols {
			st.Old, st.Made = nil, nil
			if r, c := oldIndex(row, rows, old.Rows, st.Cut.Row), oldIndex(col, cols, old.Cols, st.Cut.Col); r < old.Rows && c < old.Cols {
				st.Old = old.Items[r*old.Cols+c]
			}
			if item(row, col); st.Records {
				block.Items = append(block.Items, st.Made)
			}
		}
	}
	if st.Old = rest; st.Records {
		st.Made = append(before, block)
	}
}

// oldIndex returns the index that an item had, before those from cut on were dropped.
func oldIndex(i, count, oldCount, cut int) int {
	if i >= cut && oldCount > count {
		return i + oldCount - count
	}
	return i
}

// simplest returns the value of the range that is nearest to 0.
func (c Choice) simplest() int { return min(max(0, c.Low), c.High) }

// distance says how far the value is from the simplest.
func (c Choice) distance() uint64 {
	return uint64(max(c.Value, c.simplest())) - uint64(min(c.Value, c.simplest()))
}

// at returns the value at a distance from the simplest, on the side of the present one.
func (c Choice) at(distance uint64) int {
	if c.Value < c.simplest() {
		return c.simplest() - int(distance)
	}
	return c.simplest() + int(distance)
}

// GobEncode lets a source travel to a worker and back.
func (s *Source) GobEncode() ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(s.state)
	return data.Bytes(), err
}

// GobDecode reads what [Source.GobEncode] wrote.
func (s *Source) GobDecode(data []byte) error {
	s.state = state{}
	return gob.NewDecoder(bytes.NewReader(data)).Decode(&s.state)
}
