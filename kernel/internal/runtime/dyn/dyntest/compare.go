package dyntest

import (
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// Compare checks that ours, given the boxed values, prints what theirs does,
// given the compiled ones, in each of n ways.
func Compare(t *testing.T, values []any, n int, theirs, ours func(way int, values []any) string) {
	t.Helper()
	want := lists.Of(n, func(way int) string { return theirs(way, values) })
	boxed := lists.Map(values, Types{}.Box)
	failures := 0
	for way := range want {
		if got := ours(way, boxed); got != want[way] {
			t.Errorf("\n got %s\nwant %s", got, want[way])
			if failures++; failures == 10 {
				t.FailNow()
			}
		}
	}
}
