package babyshark

import (
	"fmt"
	"os"
	"testing"
)

func TestSamples(t *testing.T) {
	for n := 1; n <= Samples; n++ {
		want, err := os.ReadFile(fmt.Sprintf("samples/sample-%d.out", n))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintln(Sample(n).Solve()); got != string(want) {
			t.Errorf("sample %d: got %q, want %q", n, got, want)
		}
	}
}
