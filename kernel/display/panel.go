package display

// A Panel is what a call of [Explore] shows.
type Panel struct {
	// ID names the function to the session that can run it again. It is "" with [ExploreOnce].
	ID string
	// First is what it showed at the first values. If that run failed, so did its cell,
	// which has the error.
	First View
}

// A View is what one run of the function of [Explore] gave.
type View struct {
	Controls []Control
	// Outputs are streams and data, as they stood at the end. None has an ID or a Panel.
	Outputs []Output
	// Failure is nil unless the run failed.
	Failure *Failure
}

// A Failure is the error of a run. Its fields are those of the kernel's Error.
type Failure struct {
	Kind, Message string
	Traceback     []string
}

// Size returns the number of bytes in the view's outputs.
func (v View) Size() (size int) {
	for _, o := range v.Outputs {
		switch o := o.(type) {
		case Stream:
			size += len(o.Text)
		case Data:
			for _, form := range o.Forms {
				size += len(form)
			}
		}
	}
	return size
}

// An ExploreMode says whether the function of [Explore] is kept to be run again, and
// which values it then finds in the notebook's variables.
type ExploreMode int

const (
	// ExploreOnce keeps no function.
	ExploreOnce ExploreMode = iota
	// ExploreLatest gives it their latest values, as a cell that ran then would get.
	ExploreLatest
	// ExploreInOrder gives it those that they had when Explore was called, whatever later
	// cells have done. That takes a copy of the data that its cell uses.
	ExploreInOrder
)
