package input

import (
	"github.com/sharkbook-go/sharkbook/internal/i18n"
)

// An Origin says where a board came from. The zero Origin is a user's own board.
type Origin struct {
	Sample int // the number of an example, from 1
	// Random is set for board Number of a Seed.
	Random       bool
	Seed, Number int
}

// Name returns what a legend calls the board.
func (o Origin) Name(lang i18n.Lang) string {
	switch {
	case o.Sample > 0:
		return lang.Sprintf("sample %d", o.Sample)
	case !o.Random:
		return lang.Text("board")
	case o.Number == 0:
		return lang.Sprintf("seed %d", o.Seed)
	}
	return lang.Sprintf("seed %d, board %d", o.Seed, o.Number)
}
