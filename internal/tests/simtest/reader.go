package simtest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Board is what the boards of all problems have.
type Board[B any] interface {
	Equal(B) bool
	Input() (string, error)
}

// CheckSamples checks a problem's reader and solver on its examples: one after another
// in a file, and each as people paste it. Their answers are in samples/sample-N.out.
func CheckSamples[B Board[B], R problem.Reader[B]](t *testing.T, inputs []string, newReader func(io.Reader) R, solve func(B) any) {
	t.Helper()
	const title = "예제 입력 1\n"
	all := newReader(strings.NewReader(title + strings.Join(inputs, title)))
	for i, input := range inputs {
		board, err := all.Read()
		answer, fileErr := os.ReadFile(fmt.Sprintf("samples/sample-%d.out", i+1))
		if err := errors.Join(err, fileErr); err != nil {
			t.Fatalf("sample %d: %v", i+1, err)
		}
		if got := fmt.Sprintln(solve(board)); got != string(answer) {
			t.Errorf("sample %d: got %q, want %q", i+1, got, answer)
		}
		for name, text := range variants(t, input) {
			// A byte at a time, so that every line break and character is split.
			got, err := newReader(iotest.OneByteReader(strings.NewReader(text))).ReadSole()
			if err != nil || !got.Equal(board) || fmt.Sprintln(solve(got)) != string(answer) {
				t.Errorf("sample %d, %s: got\n%v\n%v", i+1, name, got, err)
			}
		}
	}
	if _, err := all.Read(); !errors.Is(err, io.EOF) {
		t.Errorf("after the last board: got %v, want io.EOF", err)
	}
}

// FuzzParse checks that any text is refused with its line, or else is a board that
// survives printing and a step.
func FuzzParse[B Board[B]](f *testing.F, sample string, parse func(string) (B, error), step func(B)) {
	for _, text := range variants(f, sample) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := parse(text)
		if err != nil {
			if wrong, ok := errors.AsType[*sim.Error](err); !ok || wrong.Line < 1 {
				t.Fatalf("the error names no line: %v", err)
			}
			return
		}
		input, printErr := b.Input()
		if again, err := parse(input); printErr != nil || err != nil || !again.Equal(b) {
			t.Fatalf("the board does not survive printing: %q, %v, %v", input, printErr, err)
		}
		step(b)
	})
}
