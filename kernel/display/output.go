package display

// An Output is one thing that a cell produced: a [Stream], a [Data] or an
// [Erase].
type Output interface{ output() }

// A Stream is text that a cell wrote to a standard stream.
type Stream struct {
	Stderr bool
	Text   string
}

// Data is a value that a cell showed.
type Data struct {
	Bundle
	// Result marks the value of the cell's final expression.
	Result bool
	// ID names the display, if it can be updated.
	ID string
	// Update makes the bundle replace the earlier displays of the same ID
	// rather than add one.
	Update bool
	// Panel is set for what [Explore] shows. The bundle then holds only text: the first
	// values, and the text of the outputs at those.
	Panel *Panel
}

// Erase removes what the cell has shown so far.
type Erase struct {
	// Wait delays the removal until the next output, to avoid flicker.
	Wait bool
}

func (Stream) output() {}
func (Data) output()   {}
func (Erase) output()  {}
