package simtest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// A workload is a kind of board.
type workload struct {
	problem, kind string
	// board returns board i in the judge's format, and a function that solves it.
	board func(i int) (input string, solve func() int64)
}

func workloads() []workload {
	baby := func(kind string, cells ...int) workload {
		return workload{"16236", kind, func(i int) (string, func() int64) {
			b := babyBoard(20, i, cells)
			input, _ := b.Input()
			return input, func() int64 { return int64(b.Solve()) }
		}}
	}
	return []workload{
		{"23290", "50-rounds", func(i int) (string, func() int64) {
			b := wizardshark.SweepBoard(4, 1, i).WithRounds(50)
			input, _ := b.Input()
			return input, func() int64 { return b.Solve().Int64() }
		}},
		baby("half-full", 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6),
		baby("crowded", 0, 1, 2, 3, 4, 5, 6),
		baby("sparse", append(make([]int, 40), 1, 1, 2, 3, 4, 5, 6)...),
	}
}

// babyBoard returns a board whose cells are drawn evenly from the given ones.
func babyBoard(size, seed int, cells []int) babyshark.Board {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	all := make([]int, size*size)
	for i := range all {
		all[i] = cells[random.IntN(len(cells))]
	}
	all[random.IntN(len(all))] = 9
	return babyshark.New(slices.Collect(slices.Chunk(all, size)))
}

// prepare returns a file of so many boards, a function to solve each, and the
// answers that those give.
func (w workload) prepare(t testing.TB, boards int) (file string, solvers []func() int64, answers string) {
	var inputs, outputs strings.Builder
	for i := range boards {
		input, solve := w.board(i)
		solvers = append(solvers, solve)
		inputs.WriteString(input)
		fmt.Fprintln(&outputs, solve())
	}
	return testenv.TempFile(t, "boards.txt", inputs.String()), solvers, outputs.String()
}

func (r result) expect(t testing.TB, answers string) result {
	t.Helper()
	if r.stdout != answers {
		t.Fatal("the answers differ")
	}
	return r
}

func TestBaselinesAgree(t *testing.T) {
	for _, w := range workloads()[:2] {
		file, _, answers := w.prepare(t, 1000)
		run(t, "1", file, buildBaseline(t, w.problem)).expect(t, answers)
	}
}

// BenchmarkEngine leaves reading and printing out, on both sides.
func BenchmarkEngine(b *testing.B) {
	const boards = 5000
	for _, w := range workloads() {
		b.Run(w.problem+"/"+w.kind, func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			baseline := buildBaseline(b, w.problem)
			file, solvers, answers := w.prepare(b, boards)
			race(b, boards, "g++", func() time.Duration {
				start := time.Now()
				for _, solve := range solvers {
					solve()
				}
				return time.Since(start)
			}, func() (each time.Duration) {
				if _, err := fmt.Sscan(run(b, "1", file, baseline).expect(b, answers).stderr, &each); err != nil {
					b.Fatal(err)
				}
				return each * boards
			})
		})
	}
}

// BenchmarkBatch times whole processes.
func BenchmarkBatch(b *testing.B) {
	const boards = 20_000
	sharkbook := testenv.Sharkbook(b)
	for _, w := range workloads() {
		b.Run(w.problem+"/"+w.kind, func(b *testing.B) {
			baseline := buildBaseline(b, w.problem)
			file, _, answers := w.prepare(b, boards)
			race(b, boards, "g++",
				func() time.Duration {
					return run(b, "1", file, sharkbook, "solve", w.problem, "--batch").expect(b, answers).took
				},
				func() time.Duration { return run(b, "1", file, baseline).expect(b, answers).took })
		})
	}
}

// BenchmarkCores times the whole process of a sweep on two cores and on one.
func BenchmarkCores(b *testing.B) {
	const boards = 200_000
	sharkbook := testenv.Sharkbook(b)
	for _, problem := range []string{"23290", "16236"} {
		b.Run(problem, func(b *testing.B) {
			on := func(cores string) func() time.Duration {
				return func() time.Duration {
					return run(b, cores, os.DevNull, sharkbook, "sweep", problem, "--boards", fmt.Sprint(boards)).took
				}
			}
			race(b, boards, "one-core", on("2"), on("1"))
		})
	}
}

// BenchmarkFullBoard runs boards that are full of fish, with their history. If
// a meal cost a pass over the board, doubling the side would quadruple its time.
func BenchmarkFullBoard(b *testing.B) {
	for _, size := range []int{100, 200, 400, 1000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			board, meals := babyBoard(size, 1, []int{1, 1, 1, 2, 2, 3, 4, 5, 6}), 0
			for b.Loop() {
				meals = board.Run().Len()
			}
			b.ReportMetric(float64(meals), "meals")
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*meals), "ns/meal")
		})
	}
}
