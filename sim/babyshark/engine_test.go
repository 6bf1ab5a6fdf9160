package babyshark

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sharkbook-go/sharkbook/sim"
)

// A bite is what the literal engine knows of a meal.
type bite struct{ time, row, col, size int }

// literal follows the statement with nothing shared with the package: for each
// meal it relaxes distances over the whole board until none changes.
func literal(rows [][]int, rules Rules) []bite {
	const far = 1 << 20
	n, size, eaten, time := len(rows), rules.StartSize(), 0, 0
	sea := slices.Concat(rows...)
	shark := slices.Index(sea, 9)
	sea[shark] = 0
	first, second := rules.Ties()
	key := func(i int, d sim.Direction) int {
		return map[sim.Direction]int{sim.Up: i / n, sim.Down: -(i / n), sim.Left: i % n, sim.Right: -(i % n)}[d]
	}
	var bites []bite
	for {
		distance := slices.Repeat([]int{far}, n*n)
		distance[shark] = 0
		for changed := true; changed; {
			changed = false
			for i := range sea {
				for _, j := range []int{i - n, i + n, i - 1, i + 1} {
					adjacent := j >= 0 && j < n*n && (i/n == j/n || i%n == j%n)
					if adjacent && sea[i] <= size && distance[j]+1 < distance[i] {
						distance[i], changed = distance[j]+1, true
					}
				}
			}
		}
		prey, best := -1, []int{far}
		for i, fish := range sea {
			if fish == 0 || fish >= size {
				continue
			}
			if rank := []int{distance[i], key(i, first), key(i, second)}; slices.Compare(rank, best) < 0 {
				prey, best = i, rank
			}
		}
		if prey < 0 {
			return bites
		}
		shark, sea[prey], time, eaten = prey, 0, time+distance[prey], eaten+1
		if eaten == rules.MealsToGrow(size) {
			size, eaten = size+1, 0
		}
		bites = append(bites, bite{time, prey/n + 1, prey%n + 1, size})
	}
}

// drawRows draws a board whose cells come from a few values, so that some
// boards are crowded, some bare, and some mazes.
func drawRows(t *rapid.T, sizes *rapid.Generator[int]) [][]int {
	size := sizes.Draw(t, "size")
	values := rapid.SliceOfN(rapid.IntRange(0, 6), 1, 8).Draw(t, "values")
	values = append(values, make([]int, rapid.SampledFrom([]int{0, 1, 5, 40, 400}).Draw(t, "water"))...)
	values = append(values, 1)
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	cells := make([]int, size*size)
	for i := range cells {
		cells[i] = values[random.IntN(len(values))]
	}
	cells[random.IntN(len(cells))] = 9
	return slices.Collect(slices.Chunk(cells, size))
}

func drawRules(t *rapid.T) Rules {
	var rules Rules
	if rapid.Bool().Draw(t, "judge") {
		return rules
	}
	if rapid.Bool().Draw(t, "fixed meals") {
		rules = rules.WithMealsToGrow(rapid.IntRange(1, 30).Draw(t, "meals"))
	}
	order := rapid.Permutation([]sim.Direction{
		rapid.SampledFrom([]sim.Direction{sim.Up, sim.Down}).Draw(t, "vertical"),
		rapid.SampledFrom([]sim.Direction{sim.Left, sim.Right}).Draw(t, "horizontal"),
	}).Draw(t, "ties")
	return rules.WithStartSize(rapid.SampledFrom([]int{2, 1, 3, 4, 5, 6, 7, 9, 300}).Draw(t, "start")).WithTies(order[0], order[1])
}

func TestEnginesMatchLiteral(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, rules := drawRows(t, rapid.IntRange(2, 12)), drawRules(t)
		want, start := literal(rows, rules), New(rows).WithRules(rules)
		var plain, tuned []bite
		for b, m, ok := start.Step(); ok; b, m, ok = b.Step() {
			plain = append(plain, bite{m.Time, m.At.Row, m.At.Col, m.SharkSize})
		}
		for _, m := range start.Run().Meals() {
			tuned = append(tuned, bite{m.Time, m.At.Row, m.At.Col, m.SharkSize})
		}
		if !slices.Equal(plain, want) || !slices.Equal(tuned, want) {
			t.Fatalf("plain %v\ntuned %v\nwant  %v", plain, tuned, want)
		}
		if answer := append([]bite{{}}, want...)[len(want)].time; start.Solve() != answer {
			t.Fatalf("Solve gives %d, want %d", start.Solve(), answer)
		}
	})
}

func TestRunMatchesPlainEngine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := New(drawRows(t, rapid.IntRange(2, 20))).WithRules(drawRules(t))
		run := b.Run()
		for n := 1; n <= run.Len(); n++ {
			var want Meal
			b, want, _ = b.Step()
			if got := run.Meal(n); !reflect.DeepEqual(got, want) {
				t.Fatalf("got %+v, want %+v", got, want)
			}
			if !run.Board(n).Equal(b) {
				t.Fatalf("after meal %d: got\n%v\nwant\n%v", n, run.Board(n), b)
			}
			if got, want := b.Solve(), run.Answer()-want.Time; got != want {
				t.Fatalf("the rest of the hunt after meal %d takes %d, want %d", n, got, want)
			}
		}
		if _, meal, ok := b.Step(); ok {
			t.Fatalf("the run ends before %+v", meal)
		}
	})
}

// The sizes lie on both sides of the largest board that fits in words.
func TestBitsMatchQueue(t *testing.T) {
	var s solver // reused, as in a sweep
	rapid.Check(t, func(rt *rapid.T) {
		sizes := rapid.OneOf(rapid.IntRange(2, maxBitsSize), rapid.IntRange(maxBitsSize-2, maxBitsSize+2))
		b := New(drawRows(rt, sizes)).WithRules(drawRules(rt))
		want := []int{0}
		for _, m := range b.Run().Meals() {
			want = append(want, m.Time)
		}
		if got, err := s.hunt(t.Context(), b); err != nil || !slices.Equal(got, want) {
			rt.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}
