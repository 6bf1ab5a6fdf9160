package column

import (
	"fmt"
	"slices"
	"testing"
)

func TestEachWordIsKeptOnce(t *testing.T) {
	var index wordIndex
	var words []string
	for i := range 3000 { // They rise at first, and then come again among new ones.
		word := fmt.Sprintf("%04d", i/2)
		if i > 200 {
			word = fmt.Sprintf("%04d", i*37%1000)
		}
		if at := index.add(&words, word); at != slices.Index(words, word) || at < 0 {
			t.Fatalf("%s is at %d, not %d", word, slices.Index(words, word), at)
		}
	}
	if len(words) != 1000 {
		t.Errorf("got %d words", len(words))
	}
}
