package dyntest

import "testing"

// Compare checks that ours, given the boxed values, prints what theirs does,
// given the compiled ones, in each of n ways.
func Compare(t *testing.T, values []any, n int, theirs, ours func(way int, values []any) string) {
	t.Helper()
	want := make([]string, n)
	for way := range want {
		want[way] = theirs(way, values)
	}
	types, boxed := Types{}, make([]any, len(values))
	for i, x := range values {
		boxed[i] = types.Box(x)
	}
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
