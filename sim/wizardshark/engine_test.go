package wizardshark

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sharkbook-go/sharkbook/sim"
)

// A literal follows the statement with a record for each fish, and shares
// nothing with the package.
type literal struct {
	rules    Rules
	fish     []Fish
	shark    sim.Pos
	caughtIn map[sim.Pos]int
	round    int
}

func (l *literal) inside(row, col int) bool {
	return min(row, col) >= 1 && max(row, col) <= l.rules.Size()
}

func (l *literal) play() (path []sim.Pos) {
	l.round++
	copies := slices.Clone(l.fish)
	turn := map[Turn]int{Counterclockwise: 7, Clockwise: 1}[l.rules.Turn()]
	for i, f := range l.fish {
		for k := range 8 {
			d := (int(f.Dir) - 1 + k*turn) % 8
			to := sim.At(f.Row+[]int{0, -1, -1, -1, 0, 1, 1, 1}[d], f.Col+[]int{-1, -1, 0, 1, 1, 1, 0, -1}[d])
			smells := l.caughtIn[to] > 0 && l.round-l.caughtIn[to] <= l.rules.Smell()
			if l.inside(to.Row, to.Col) && to != l.shark && !smells {
				l.fish[i] = Fish{to.Row, to.Col, sim.Direction(d + 1)}
				break
			}
		}
	}
	path, _ = l.best([]sim.Pos{l.shark})
	l.shark = path[len(path)-1]
	l.fish = slices.DeleteFunc(l.fish, func(f Fish) bool {
		caught := slices.Contains(path[1:], sim.At(f.Row, f.Col))
		if caught {
			l.caughtIn[sim.At(f.Row, f.Col)] = l.round
		}
		return caught
	})
	l.fish = append(l.fish, copies...)
	return path
}

// best returns the best path that starts as the given one does.
func (l *literal) best(start []sim.Pos) (path []sim.Pos, catch int) {
	if len(start) > l.rules.Steps() {
		for _, f := range l.fish {
			if slices.Contains(start[1:], sim.At(f.Row, f.Col)) {
				catch++
			}
		}
		return start, catch
	}
	catch, at := -1, start[len(start)-1]
	for _, d := range [][2]int{{-1, 0}, {0, -1}, {1, 0}, {0, 1}} {
		if to := sim.At(at.Row+d[0], at.Col+d[1]); l.inside(to.Row, to.Col) {
			if p, c := l.best(append(slices.Clone(start), to)); c > catch {
				path, catch = p, c
			}
		}
	}
	return path, catch
}

func drawRules(t *rapid.T, maxSteps int) Rules {
	if rapid.Bool().Draw(t, "judge") {
		return Rules{}
	}
	return Rules{}.
		WithSize(rapid.SampledFrom([]int{2, 3, 4, 5, 6, 9, maxSize}).Draw(t, "size")).
		WithSteps(rapid.IntRange(0, maxSteps).Draw(t, "steps")).
		WithSmell(rapid.IntRange(0, 12).Draw(t, "smell")).
		WithTurn(rapid.SampledFrom([]Turn{Counterclockwise, Clockwise}).Draw(t, "turn"))
}

func drawPieces(t *rapid.T, size int) (shark sim.Pos, fish []Fish) {
	place := rapid.IntRange(1, size)
	fish = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Fish {
		return Fish{place.Draw(t, "row"), place.Draw(t, "col"), sim.Direction(rapid.IntRange(1, 8).Draw(t, "dir"))}
	}), 0, 10).Draw(t, "fish")
	return sim.At(place.Draw(t, "shark row"), place.Draw(t, "shark col")), fish
}

func TestEnginesMatchLiteral(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const rounds = 8
		rules := drawRules(t, maxSteps)
		shark, fish := drawPieces(t, rules.Size())
		b := New(rules.Size(), shark, fish...).WithRules(rules)
		l, run := literal{rules, fish, shark, map[sim.Pos]int{}, 0}, b.Run(rounds)
		for n := 1; n <= rounds; n++ {
			var plain Round
			b, plain = b.Step()
			if want := l.play(); !slices.Equal(plain.Path, want) || !slices.Equal(run.Round(n).Path, want) {
				t.Fatalf("round %d: plain path %v, tuned %v, want %v", n, plain.Path, run.Round(n).Path, want)
			}
			want := New(rules.Size(), l.shark, l.fish...).WithRules(rules)
			want.smell = map[sim.Pos]int{}
			for at, round := range l.caughtIn {
				if left := round + rules.Smell() - n; left > 0 {
					want.smell[at] = left
				}
			}
			if !b.Equal(want) || !run.Board(n).Equal(want) {
				t.Fatalf("round %d: plain\n%v\ntuned\n%v\nwant\n%v", n, b, run.Board(n), want)
			}
		}
	})
}

// Counts start just short of the end of a word, on either side of it, or far
// from it, so that a few rounds cross the overflow in every way.
func TestTunedMatchesPlainAcrossOverflow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := drawRules(t, 5)
		shark, fish := drawPieces(t, rules.Size())
		b := New(rules.Size(), shark, fish...).WithRules(rules)
		shift := rapid.SampledFrom([]uint{50, 55, 58, 60, 61, 62, 63, 64, 127}).Draw(t, "bits")
		for i := range b.schools {
			count := new(big.Int).Lsh(b.schools[i].count, shift)
			b.schools[i].count = count.Add(count, big.NewInt(rapid.Int64Range(-1, 1).Draw(t, "nudge")))
		}
		if err := matchPlain(b, 16); err != nil {
			t.Fatal(err)
		}
	})
}

func TestTunedMatchesPlainAcrossCheckpoints(t *testing.T) {
	for seed := range 3 {
		if err := matchPlain(Random(4, seed), 2*checkpointEvery+1); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func matchPlain(b Board, rounds int) error {
	run, answer := b.Run(rounds), b.WithRounds(rounds).Solve()
	for n := 1; n <= rounds; n++ {
		var round Round
		b, round = b.Step()
		if got, want := fmt.Sprint(run.Round(n)), fmt.Sprint(round); got != want {
			return fmt.Errorf("got %s, want %s", got, want)
		}
		if got := run.Board(n); !got.Equal(b) || got.played != n {
			return fmt.Errorf("round %d: got\n%v\nwant\n%v", n, got, b)
		}
	}
	if answer.Cmp(b.Population()) != 0 {
		return fmt.Errorf("Solve gives %v, want %v", answer, b.Population())
	}
	return nil
}
