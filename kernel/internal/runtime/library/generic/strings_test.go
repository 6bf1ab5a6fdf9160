package generic_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/generic"
)

func TestStringIterators(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(most int) (s string) {
		pieces := []string{"a", "b", ",", " ", "\n", "é", "\u2003", "\u0085", "\xff", "\xe2\x80", "\x83"}
		for range random.IntN(most + 1) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	var log strings.Builder
	isComma := func(r rune) bool { log.WriteRune(r); return r == ',' }
	// Each is run three times: cut short, to its end, and past that.
	observe := func(seq iter.Seq[string], cut int) string {
		log.Reset()
		for range 3 {
			seq(func(s string) bool { fmt.Fprintf(&log, "%q", s); cut--; return cut != 0 })
			log.WriteString("|")
		}
		return log.String()
	}
	for range 3000 {
		s, sep, cut := text(9), text(2), random.IntN(4)
		for name, seqs := range map[string][2]iter.Seq[string]{
			"Lines":         {strings.Lines(s), generic.Lines(s)},
			"SplitSeq":      {strings.SplitSeq(s, sep), generic.SplitSeq(s, sep)},
			"SplitAfterSeq": {strings.SplitAfterSeq(s, sep), generic.SplitAfterSeq(s, sep)},
			"FieldsSeq":     {strings.FieldsSeq(s), generic.FieldsSeq(s)},
			"FieldsFuncSeq": {strings.FieldsFuncSeq(s, isComma), generic.FieldsFuncSeq(s, isComma)},
		} {
			if want, got := observe(seqs[0], cut), observe(seqs[1], cut); got != want {
				t.Fatalf("%s of %q and %q: got %s, want %s", name, s, sep, got, want)
			}
		}
	}
}
