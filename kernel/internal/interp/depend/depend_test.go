package depend_test

import (
	"slices"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

func TestCheckNamesTheCellThatHasTheNeed(t *testing.T) {
	cell := func(name string) *depend.Cell { return &depend.Cell{Name: name} }
	decls := map[string]*depend.Decl{
		"N":    {Cell: cell("cell 1"), Fingerprint: "3", Constant: true},
		"grid": {Cell: cell("cell 2"), Fingerprint: "[3]int", Header: depend.Needs{{Name: "N"}: "3"}},
	}
	names := depend.Names(func(name string) *depend.Decl { return decls[name] })
	usesGrid := depend.Needs{{Name: "grid"}: "[3]int"}

	decls["N"] = &depend.Decl{Cell: cell("cell 4"), Fingerprint: "7", Constant: true}
	const want = "f uses grid, and that uses N, which cell 4 has changed: rerun cell 2"
	if got := names.Explain("f", names.Check(usesGrid, cell("cell 3")), cell("cell 6")).Text; got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	decls["N"] = &depend.Decl{Cell: cell("cell 5"), Fingerprint: "3", Constant: true}
	if unmet := names.Check(usesGrid, cell("cell 3")); unmet != nil {
		t.Errorf("with N as it was: %s", unmet.Cause())
	}
}

func TestInitOrder(t *testing.T) {
	for name, c := range map[string]struct {
		waitsFor [][]int
		want     []int // nil if there is no order
	}{
		"independent":          {[][]int{{}, {}}, []int{0, 1}},
		"first that is ready":  {[][]int{{2}, {}, {3}, {}, {}}, []int{1, 3, 2, 0, 4}},
		"reference to itself":  {[][]int{{0, 1}, {}}, []int{1, 0}},
		"repeated reference":   {[][]int{{1, 1}, {}}, []int{1, 0}},
		"wait for one another": {[][]int{{1}, {0}, {}}, nil},
	} {
		if got, ok := depend.InitOrder(c.waitsFor); ok != (c.want != nil) || ok && !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, %t, want %v", name, got, ok, c.want)
		}
	}
}
