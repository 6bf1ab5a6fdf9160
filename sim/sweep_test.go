package sim_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/sim"
)

func ExampleSweep() {
	type result struct{ square int }
	fmt.Println(sim.Sweep(3, func(seed int) result { return result{seed * seed} }))
	// Output:
	// seed  square
	//    0       0
	//    1       1
	//    2       4
}

func TestSweepTakesTheSeedsOfMathRand(t *testing.T) {
	type result struct{ n int }
	want := sim.Sweep(3, func(seed int) result { return result{seed} }).String()
	for _, simulate := range []any{func(seed int64) result { return result{int(seed)} }, func(seed uint64) result { return result{int(seed)} }} {
		if got := sim.Sweep(3, simulate).String(); got != want {
			t.Errorf("%T: got\n%s", simulate, got)
		}
	}
}

func TestSweepIsTheSameOnAnyCores(t *testing.T) {
	type step struct {
		Seed  int
		Value any
	}
	walk := func(seed int) []step {
		random, steps := rand.New(rand.NewPCG(uint64(seed), 0)), make([]step, seed%3)
		for i := range steps {
			steps[i] = step{seed, []any{random.Int(), random.Float64(), "rest", nil}[random.IntN(4)]}
		}
		return steps
	}
	var steps []step
	for seed := range 3000 {
		steps = append(steps, walk(seed)...)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		if dump(sim.Sweep(3000, walk)) != dump(sim.NewTable(steps)) {
			t.Errorf("on %d cores, the table differs from that of a loop", cores)
		}
		simtest.Refuses(t, "seed 700: panic: too late", func() {
			sim.Sweep(3000, func(seed int) step {
				if seed >= 700 {
					panic("too late")
				}
				return step{}
			})
		})
	}
}

func TestSweepRefusals(t *testing.T) {
	for want, f := range map[string]func(){
		"not func() int":        func() { sim.Sweep(1, func() int { return 0 }) },
		"not nil":               func() { sim.Sweep(1, nil) },
		"must return a struct":  func() { sim.Sweep(1, func(int) int { return 0 }) },
		"returned nil":          func() { sim.Sweep(1, func(int) any { return nil }) },
		"1 to 10000000, not -1": func() { sim.Sweep(-1, func(int) sim.Pos { return sim.Pos{} }) },
	} {
		simtest.Refuses(t, want, f)
	}
}
