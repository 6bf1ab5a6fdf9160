package wizardshark

import (
	"cmp"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/input"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

const header = "the numbers of fish and of rounds"

// Parse reads a board in the judge's format: the numbers of fish and of
// rounds, a line of row, column and direction for each fish, and the shark's
// row and column. It takes text as people paste and save it. The error for a
// wrong board is a [*sim.Error] that names the line.
//
// Numbers may be parted by tabs, commas, semicolons, quotes, brackets or any kind of space,
// and written in full-width digits or as 5.0 or 5e+00. Blank lines, zero-width characters,
// titles and code fences are skipped.
func Parse(text string) (Board, error) { return NewReader(strings.NewReader(text)).ReadSole() }

// MustParse is Parse, but panics if the board is wrong.
func MustParse(text string) Board { return validate.Must(Parse(text)) }

// A Reader reads boards in the judge's format, one after another.
type Reader struct {
	in     *input.Scanner
	fish   []Fish // reused from board to board
	pacman bool   // the boards are in that form
}

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader { return &Reader{in: input.NewScanner(r)} }

// ReadSole returns the next board, which must be the only one left.
func (r *Reader) ReadSole() (Board, error) { return input.Sole(r.in, header, r.Read) }

// Read returns the next board, or io.EOF if none is left.
func (r *Reader) Read() (Board, error) {
	head, err := r.in.Header(2, header)
	if err != nil {
		return Board{}, err
	}
	fish, rounds := head[0], head[1]
	if err := cmp.Or(
		r.in.Range("the number of fish", fish, 0, maxFishLines),
		r.in.Range("the number of rounds", rounds, 0, maxRounds),
	); err != nil {
		return Board{}, err
	}
	var shark sim.Pos
	parts := []func() error{func() error { return r.readFish(fish) }, func() error { return r.readShark(&shark) }}
	if r.pacman {
		parts[0], parts[1] = parts[1], parts[0]
	}
	for _, read := range parts {
		if err := read(); err != nil {
			return Board{}, err
		}
	}
	if err := r.in.Finish(); err != nil {
		return Board{}, err
	}
	return Board{size: judgeSize, shark: shark, schools: gather(r.fish), rounds: rounds}, nil
}

func (r *Reader) readShark(shark *sim.Pos) error {
	at, err := r.in.Record(2, func() string { return "the shark's row and column" })
	if err != nil {
		return err
	}
	*shark = sim.At(at[0], at[1])
	return cmp.Or(r.in.Range("the shark's row", at[0], 1, judgeSize), r.in.Range("the shark's column", at[1], 1, judgeSize))
}

func (r *Reader) readFish(count int) error {
	r.fish = r.fish[:0]
	for i := range count {
		f, err := r.in.Record(3, func() string {
			return fmt.Sprintf("the row, column and direction of fish %d of %d", i+1, count)
		})
		if err != nil {
			return err
		}
		if err := cmp.Or(
			r.in.Range("a fish's row", f[0], 1, judgeSize),
			r.in.Range("a fish's column", f[1], 1, judgeSize),
			r.in.Range("a fish's direction", f[2], int(sim.Left), int(sim.DownLeft)),
		); err != nil {
			return err
		}
		if r.pacman {
			f[2] = otherNumber(f[2])
		}
		r.fish = append(r.fish, Fish{f[0], f[1], sim.Direction(f[2])})
	}
	return nil
}

// Input returns the board in the judge's format, which Parse reads, with the
// fish in order of row, column and direction. The format holds no rules. It is
// an error if the board has smell, more than a million fish, or a size but 4.
func (b Board) Input() (string, error) {
	population := b.Population()
	switch {
	case b.size != judgeSize:
		return "", cmp.Or(b.check(), validate.Errorf("the judge's format holds only 4×4 boards, not %d×%[1]d", b.size))
	case len(b.smell) > 0:
		return "", validate.Errorf("the judge's format cannot hold this board's smell")
	case population.Cmp(big.NewInt(maxFishLines)) > 0:
		return "", validate.Errorf("the judge's format takes a line for each fish, and this board has more than the limit of %d", maxFishLines)
	}
	var s strings.Builder
	fmt.Fprintln(&s, population, b.rounds)
	for _, school := range b.schools {
		s.WriteString(strings.Repeat(fmt.Sprintln(school.Row, school.Col, int(school.Dir)), int(school.count.Int64())))
	}
	fmt.Fprintln(&s, b.shark.Row, b.shark.Col)
	return s.String(), nil
}
