package program

import (
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
)

func TestASliceKeepsSetUpAndNoTrial(t *testing.T) {
	const declarations = `k := 1
func loosen(q *judge.Problem) { q.Tolerance = 0.1 }
p := &judge.Problem{Solve: func(string) string { return fmt.Sprint(k) }}`
	lib := library.New()
	for last, kept := range map[string]bool{
		`p.Tolerance = 0.5`: true,
		`loosen(p)`:         true,
		`for _, c := range p.Samples { k += len(c.Input) }`: true,
		`fmt.Println(p.Solve("1"))`:                         false,
		`for k := range 3 { k++; p.Solve(fmt.Sprint(k)) }`:  false,
		`report := p.Check(p.Solve)`:                        false,
	} {
		s := SliceFor(lib, []Cell{{Name: "first", Line: 1, Source: declarations}, {Name: "last", Line: 1, Source: last}}, "judge.Problem")
		if s.Failure != "" || len(s.Cells) == 0 || strings.Contains(s.Cells[len(s.Cells)-1].Source, last) != kept {
			t.Errorf("%s: kept should be %v, and the slice is %+v", last, kept, s)
		}
	}
}
