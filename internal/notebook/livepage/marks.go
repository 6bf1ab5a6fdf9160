package livepage

import "github.com/sharkbook-go/sharkbook/internal/notebook/runner"

// A Mark says of a code cell that it is running, waiting or not reached.
type Mark struct {
	Part  int    `json:"part"` // the index of the one that opens the cell
	Phase string `json:"phase"`
	Label string `json:"label"`
	// Stale says that the cell's outputs are those of an earlier run.
	Stale    bool     `json:"stale"`
	Progress Progress `json:"progress"`
}

// Progress is how far a sweep has come. There is none unless Done < Total.
type Progress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

func (v *Version) mark(shown view, states []runner.State) {
	for _, s := range states {
		if s.Phase == runner.Running { // its cell may not be on the page
			v.progress = Progress{s.Done, s.Total}
		}
	}
	for i, p := range v.parts {
		if p.Opens < 0 {
			continue
		}
		c := shown.cells[p.Opens]
		m := Mark{Part: i, Stale: c.stale}
		switch {
		case c.phase == runner.Running:
			m.Phase, m.Label, m.Progress = "running", v.Lang.Text("Running…"), v.progress
		case c.phase == runner.Waiting && c.stale:
			m.Phase, m.Label = "waiting", v.Lang.Text("Waiting; the output is not current")
		case c.phase == runner.Waiting:
			m.Phase, m.Label = "waiting", v.Lang.Text("Waiting")
		case c.phase == runner.Unreached && c.stale:
			m.Phase, m.Label = "unreached", v.Lang.Text("Not current: there is an error above")
		case c.phase == runner.Unreached:
			m.Phase, m.Label = "unreached", v.Lang.Text("Not run: there is an error above")
		default:
			continue
		}
		v.marks = append(v.marks, m)
	}
}
