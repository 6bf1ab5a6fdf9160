package babyshark

import (
	"fmt"
	"io"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/input"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

const header = "the size of the board"

// Parse reads a board in the judge's format: N, then N rows of N numbers. It
// takes text as people paste and save it. The error for a wrong board is a
// [*sim.Error] that names the line.
//
// Numbers may be parted by tabs, commas, semicolons, quotes, brackets or any kind of space,
// and written in full-width digits or as 5.0 or 5e+00. Blank lines, zero-width characters,
// titles and code fences are skipped.
func Parse(text string) (Board, error) { return NewReader(strings.NewReader(text)).ReadSole() }

// MustParse is Parse, but panics if the board is wrong.
func MustParse(text string) Board { return validate.Must(Parse(text)) }

// A Reader reads boards in the judge's format, one after another.
type Reader struct{ in *input.Scanner }

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader { return &Reader{input.NewScanner(r)} }

// ReadSole returns the next board, which must be the only one left.
func (r *Reader) ReadSole() (Board, error) { return input.Sole(r.in, header, r.Read) }

// Read returns the next board, or io.EOF if none is left.
func (r *Reader) Read() (Board, error) {
	head, err := r.in.Header(1, header)
	if err != nil {
		return Board{}, err
	}
	size := head[0]
	if err := r.in.Range(header, size, minSize, maxSize); err != nil {
		return Board{}, err
	}
	b := Board{size: size, fish: make([]byte, 0, size*size)}
	for i := range size {
		row, err := r.in.Record(size, func() string { return fmt.Sprintf("row %d of %d", i+1, size) })
		if err != nil {
			return Board{}, err
		}
		if err := b.addRow(row); err != nil {
			return Board{}, r.in.Errorf("%v", err)
		}
	}
	if err := r.in.Finish(); err != nil {
		return Board{}, err
	}
	if err := b.checkShark(); err != nil {
		return Board{}, r.in.Errorf("%v", err)
	}
	return b, nil
}

// addRow appends a row of the judge's input to a board under construction.
func (b *Board) addRow(row []int) error {
	fish := b.fish
	for c, n := range row {
		switch {
		case 0 <= n && n <= largestFish:
			fish = append(fish, byte(n))
		case n != sharkMark:
			return validate.Errorf("expected 0, a fish from 1 to 6, or the shark's 9 in column %d, found %s", c+1, input.Quote(n))
		case b.shark != sim.Pos{}:
			return validate.Errorf("expected one shark, found a second 9 in column %d; the first is at %v", c+1, b.shark)
		default:
			b.shark, fish = b.pos(len(fish)), append(fish, 0)
		}
	}
	b.fish = fish
	return nil
}

func (b Board) checkShark() error {
	if b.shark == (sim.Pos{}) {
		return validate.Errorf("expected a 9 for the shark in one of the %d rows, found none", b.size)
	}
	return nil
}

// Input returns the board in the judge's format, which Parse reads. The format
// holds no rules. It is an error if the shark has eaten, which it cannot hold
// either.
func (b Board) Input() (string, error) {
	if err := b.check(); err != nil {
		return "", err
	}
	if b.fed > 0 {
		return "", validate.Errorf("the judge's format cannot hold a shark that has eaten")
	}
	return fmt.Sprintf("%d\n%s", b.size, b.grid('0', '0'+sharkMark)), nil
}
