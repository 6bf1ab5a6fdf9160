package kernel_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func openExploring(t *testing.T, mode display.ExploreMode) notebook {
	t.Parallel()
	return openNotebook(t, kernel.Options{Display: display.Options{Explore: mode}})
}

// explore returns a cell that calls display.Explore with a function of c.
func explore(body string) string {
	return "display.Explore(func(c *display.Controls) any {\n" + body + "\n})\n"
}

// panels runs a cell, and returns the IDs of its panels.
func (n notebook) panels(c kernel.Cell) (ids []string) {
	n.t.Helper()
	err := n.Execute(n.t.Context(), c, func(o display.Output) {
		if d, ok := o.(display.Data); ok && d.Panel != nil {
			ids = append(ids, d.Panel.ID)
		}
	})
	if ids == nil {
		n.t.Fatalf("%s\nshows no panel; the error is %v", c.Source, err)
	}
	return ids
}

// describe returns a view's values, text and failure, on one line.
func describe(v display.View) string {
	parts := []string{display.Caption(v.Controls)}
	for _, o := range v.Outputs {
		switch o := o.(type) {
		case display.Stream:
			parts = append(parts, strings.TrimSpace(o.Text))
		case display.Data:
			parts = append(parts, string(o.Forms[display.MIMEText]))
		}
	}
	if v.Failure != nil {
		parts = append(parts, v.Failure.Message)
	}
	return strings.Join(parts, " | ")
}

func (n notebook) expectView(panel string, values display.Values, want string) {
	n.t.Helper()
	view, err := n.Explore(n.t.Context(), panel, values)
	if got := describe(view); got != want || err != nil {
		n.t.Errorf("at %v: got %q, %v; want %q", values, got, err, want)
	}
}

func TestExploreRunsAgain(t *testing.T) {
	n := openExploring(t, display.ExploreLatest)
	n.expect(source("type pair struct{ A, B int }\nfunc (p pair) String() string { return fmt.Sprint(p.A, \"/\", p.B) }\nscale := 10"))
	ids := n.panels(source(explore(`
		a := c.Slider("a", 0, 9, 2)
		fmt.Println("gone")
		display.Clear()
		fmt.Print("one ")
		fmt.Println("line")
		display.Update("u", 1)
		display.Update("u", 2)
		if c.Choice("mode", "plain", "pair") == "pair" {
			return pair{a, scale / c.Slider("b", 0, a, a)}
		}
		return a * scale`) + explore(`return c.Text("이름", "상어") + "!"`)))
	n.expectView(ids[0], nil, "a = 2, mode = plain | one line | 2 | 20")
	n.expectView(ids[0], display.Values{"a": "3", "mode": "pair", "b": "7", "unknown": "1"}, "a = 3, mode = pair, b = 3 | one line | 2 | 3/3")
	n.expectView(ids[0], display.Values{"mode": "pair", "b": "0"}, "a = 2, mode = pair, b = 0 | one line | 2 | cell 2:11: panic: runtime error: integer divide by zero")
	n.expectView(ids[1], display.Values{"이름": "고래"}, `이름 = "고래" | 고래!`)

	n.expect(source("scale = 100"))
	n.expectView(ids[0], nil, "a = 2, mode = plain | one line | 2 | 200")
}

func TestExploreThatFailsKeepsItsControls(t *testing.T) {
	n := openExploring(t, display.ExploreLatest)
	cell := source(explore(`
		size, err := strconv.Atoi(c.Text("size", "x"))
		if err != nil {
			return err
		}
		return size * c.Slider("times", 1, 5, 1)`))
	n.expect(cell, `<show: size = "x">`, `<error cell 1:1: strconv.Atoi: parsing "x"`)
	id := n.panels(cell)[0]
	n.expectView(id, display.Values{"size": "4", "times": "2"}, `size = "4", times = 2 | 8`)
	n.expectView(id, display.Values{"size": "", "times": "3"}, `size = "", times = 3 | cell 2: strconv.Atoi: parsing "": invalid syntax`)

	n.expect(source(explore(explore("return 1")+"return 2")), "another call is running")
	n.expect(source("display.Explore(nil)"), "the function is nil")
	n.expect(source(explore(`return c.Slider("n", 3, 1, 2)`)), `:2: panic: Controls.Slider("n"): the least value`)
	n.expect(source(explore(`return "no controls"`)), "<show: no controls>")
	n.expect(source(explore(`c.Switch("s", true); for range 3000 { fmt.Print(strings.Repeat("가", 1000)) }; return nil`)), "가\n[output cut: the limit for display.Explore is 1 MiB")
}

func TestExploreCanBeStopped(t *testing.T) {
	n := openExploring(t, display.ExploreLatest)
	mark := filepath.Join(t.TempDir(), "looping")
	id := n.panels(source("turns := 0\n" + explore(fmt.Sprintf(`
		if c.Switch("loop", false) {
			os.WriteFile(%q, nil, 0o666)
			for { turns++ }
		}
		return turns`, mark))))[0]
	ctx, stop := context.WithCancelCause(t.Context())
	newer := errors.New("a newer value")
	go func() {
		defer stop(newer)
		for _, err := os.Stat(mark); err != nil && ctx.Err() == nil; _, err = os.Stat(mark) {
			time.Sleep(time.Millisecond)
		}
	}()
	if _, err := n.Explore(ctx, id, display.Values{"loop": "true"}); !errors.Is(err, newer) {
		t.Errorf("the error is %v", err)
	}
	n.expectView(id, nil, "loop = false | 0")
}

func TestExploreFreesOldFunctions(t *testing.T) {
	n := openExploring(t, display.ExploreLatest)
	cell := kernel.Cell{ID: "A", Source: explore(`return c.Slider("n", 0, 5, 1)`)}
	expectGone := func(id, after string) {
		t.Helper()
		if _, err := n.Explore(t.Context(), id, nil); !errors.Is(err, kernel.ErrPanelGone) {
			t.Errorf("after %s, the error is %v", after, err)
		}
	}
	first := n.panels(cell)[0]
	second := n.panels(cell)[0]
	expectGone(first, "a rerun")
	n.expect(kernel.Cell{ID: "A", Source: "typo("}, "<error")
	n.expectView(second, nil, "n = 1 | 1")
	n.expect(kernel.Cell{ID: "B", Source: "1", Deleted: []string{"A"}})
	expectGone(second, "a deletion")
	third := n.panels(cell)[0]
	n.expect(source("%reset"))
	expectGone(third, "a reset")
}

func TestExploreLeavesVariablesAlone(t *testing.T) {
	n := openExploring(t, display.ExploreInOrder)
	n.expect(source(`
		xs, seen, rng := []int{1, 2}, map[int]bool{}, rand.New(rand.NewSource(1))
		func counter() func() int { n := 0; return func() int { n++; return n } }
		next := counter()
		func demo() {
			calls := 0
			count := func() int { calls++; return calls }
			` + explore(`
				n := c.Slider("n", 1, 3, 1)
				xs[0] += n
				seen[n] = true
				return fmt.Sprint(xs, len(seen), rng.Intn(100), next(), count())`) + `
		}`))
	id := n.panels(source("demo()"))[0]
	n.expect(source("alias := xs\nxs[1], xs = 50, nil\nseen[9] = true\nnext()"), "<result: 2>")
	for range 2 {
		n.expectView(id, display.Values{"n": "3"}, "n = 3 | [4 2] 1 81 1 1")
	}
	views, err := n.ExploreAll(t.Context(), id)
	if err != nil || len(views) != 3 {
		t.Fatalf("got %d views, and %v", len(views), err)
	}
	for i, v := range views {
		if want := fmt.Sprintf("n = %d | [%d 2] 1 81 1 1", i+1, i+2); describe(v) != want {
			t.Errorf("got %q, want %q", describe(v), want)
		}
	}
	n.expect(source("fmt.Sprint(alias, xs, seen, rng.Intn(100), next())"), "[2 50] [] map[1:true 9:true] 87 3")
}

func TestExploreInAProgram(t *testing.T) {
	n := openExploring(t, display.ExploreInOrder)
	id := n.panels(source(`package main
		import "github.com/sharkbook-go/sharkbook/kernel/display"
		var global int
		func main() {
			local := 0
			` + explore(`n := c.Slider("n", 1, 3, 1); global += n; local += n; return global + local`) + "}"))[0]
	for range 2 {
		n.expectView(id, display.Values{"n": "3"}, "n = 3 | 6")
	}
}

func TestExploreInOrderRefusesALaterFunction(t *testing.T) {
	n := openExploring(t, display.ExploreInOrder)
	n.expect(source("func f(n int) int { fmt.Print(); return n }"))
	id := n.panels(source(explore(`return f(c.Slider("n", 1, 3, 1))`)))[0]
	n.expect(source("func f(n int) int { fmt.Print(); return -n }"))
	if view, err := n.Explore(t.Context(), id, nil); err != nil || view.Failure == nil || view.Failure.Kind != "outdated" {
		t.Errorf("got %q, and %v", describe(view), err)
	}
}

func TestExploreAllFollowsControlsThatDependOnOthers(t *testing.T) {
	n := openExploring(t, display.ExploreInOrder)
	views, err := n.ExploreAll(t.Context(), n.panels(source(explore(`
		if c.Switch("more", false) {
			c.Slider("k", 1, c.Slider("n", 1, 2, 2), 1)
		}
		c.Text("t", "x")
		return nil`)))[0])
	var got []string
	for _, v := range views {
		got = append(got, strings.TrimSuffix(describe(v), `, t = "x"`))
	}
	const want = "more = false; more = true, n = 2, k = 1; more = true, n = 1, k = 1; more = true, n = 2, k = 2"
	if strings.Join(got, "; ") != want || err != nil {
		t.Errorf("got %q, and %v", got, err)
	}

	most := strconv.Itoa(kernel.MaxSettings)
	for _, c := range []struct {
		source string
		want   error
	}{
		{explore(`return c.Slider("n", 1, ` + most + `, 1)`), nil},
		{explore(`return c.Slider("n", 0, ` + most + `, 1)`), kernel.ErrTooManySettings},
		{explore(`return c.Slider("n", 0, 1e15, 1)`), kernel.ErrTooManySettings},
		{explore(`if c.Slider("n", 0, 9, 0) > 0 { display.HTML(strings.Repeat("x", 12<<20)) }; return nil`), kernel.ErrSettingsTooLarge},
		{"m := map[int]int{}\ngo func() { for { m[0]++; time.Sleep(time.Millisecond) } }()\n" + explore(`return c.Switch("s", m != nil)`), kernel.ErrCannotIsolate},
	} {
		if _, err := n.ExploreAll(t.Context(), n.panels(source(c.source))[0]); !errors.Is(err, c.want) {
			t.Errorf("%s\ngot %v, want %v", c.source, err, c.want)
		}
	}
}
