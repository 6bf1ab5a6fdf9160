package input

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestEndlessLineIsRefused(t *testing.T) {
	_, err := NewScanner(endless(' ')).Header(1, "a size")
	if want := "line 1: the line is longer than the limit of 32 MiB"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

// A line that a failed read cuts short must not pass for a whole one.
func TestReadErrorIsReported(t *testing.T) {
	failure := errors.New("disk failure")
	for _, text := range []string{"", "1", "12 3"} {
		_, err := NewScanner(io.MultiReader(strings.NewReader(text), iotest.ErrReader(failure))).Header(2, "a size")
		if !errors.Is(err, failure) {
			t.Errorf("after %q: got %v", text, err)
		}
	}
}
