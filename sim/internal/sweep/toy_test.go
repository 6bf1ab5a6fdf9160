package sweep_test

// This file is a whole problem that exists only in this test. It shows that a
// package which registers itself gets every command, with no other edit.
//
// A frog hops along a row of N stones, from the first, two stones at a time. How
// many hops can it make?

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/cli"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/input"
	"github.com/sharkbook-go/sharkbook/sim/internal/sweep"
)

// A pond is both a board and its run, which is easy to work out.
type pond struct{ stones, hop, frog int }

func (p pond) hops() int { return (p.stones - 1) / p.hop }

func (p pond) Input() (string, error) { return fmt.Sprintln(p.stones), nil }

func (p pond) Frame() sim.Frame {
	row := make([]sim.Tile, p.stones)
	row[p.frog].Icon = sim.Fish
	return sim.Frame{Tiles: [][]sim.Tile{row}, Caption: fmt.Sprint("on stone ", p.frog)}
}

func (p pond) Story() sim.Story { return p }

func (p pond) Len() int { return p.hops() + 1 }

func (p pond) FrameAt(n int) sim.Frame { return pond{p.stones, p.hop, n * p.hop}.Frame() }

type outcome struct{ Stones, Hop, Hops int }

func (p pond) Table() *sim.Table { return sim.NewTable([]outcome{{p.stones, p.hop, p.hops()}}) }

type reader struct{ in *input.Scanner }

func (r reader) Read() (pond, error) {
	head, err := r.in.Header(1, "the stones")
	if err != nil {
		return pond{}, err
	}
	return pond{stones: head[0], hop: 2}, cmp.Or(r.in.Range("the stones", head[0], 1, 30), r.in.Finish())
}

func (r reader) ReadSole() (pond, error) { return input.Sole(r.in, "the stones", r.Read) }

func parse(text string) (pond, error) {
	return reader{input.NewScanner(strings.NewReader(text))}.ReadSole()
}

func random(size, seed, number int) pond {
	source := input.NewRand(seed, number)
	return pond{stones: 1 + source.Below(size), hop: 2}
}

func newSweep(o problem.SweepOptions, board pond, hops []int) problem.Sweep {
	play := func(ctx context.Context, number, rules int, _ bool) (outcome, error) {
		p := board
		if p.stones == 0 {
			p = random(o.Size, o.Seed, o.First+number)
		}
		p.hop = hops[rules]
		return outcome{p.stones, p.hop, p.hops()}, ctx.Err()
	}
	plan := sweep.Plan[outcome]{Boards: max(o.Boards, 1), Rules: o.Rules, NewPlayer: func() sweep.Player[outcome] { return play }}
	return problem.NewSweep(plan.WriteCSV, plan.Run)
}

func init() {
	problem.Register(&problem.Problem{
		Number: "99999", Name: "frog", RunNoun: "crossing", Size: 30, Starter: "# Frog\n",
		Rules: []problem.RuleHelp{{Setting: "hop=2", Meaning: "stones in a hop"}},
		Simulation: &problem.Engine[pond, int]{
			Reader: func(r io.Reader) problem.Reader[pond] { return reader{input.NewScanner(r)} },
			ParseRules: func(text string) (int, error) {
				hop := 2
				err := problem.ParseRules(text, map[string]func(string) error{"hop": problem.IntRule(func(n int) error { hop = n; return nil })})
				return hop, err
			},
			WithRules:    func(p pond, hop int) pond { return pond{stones: p.stones, hop: hop} },
			AppendAnswer: func(text []byte, p pond) []byte { return strconv.AppendInt(text, int64(p.hops()), 10) },
			Play:         func(p pond) problem.Run { return p },
			RandomInput: func(o problem.SweepOptions, number int) (string, error) {
				return random(o.Size, o.Seed, number).Input()
			},
			NewSweep: newSweep,
		},
		Judging: problem.Judging{
			Samples:   func() []string { return []string{"7\n"} },
			Normalize: problem.Normalizer(parse),
			Solve: func(text string) (answer, work int, err error) {
				p, err := parse(text)
				return p.hops(), p.stones, err
			},
			Generate: func(c *choice.Source) string { return fmt.Sprintln(c.Size(1, 30)) },
			Explain:  func(i18n.Lang, string) string { return "the frog hops" },
		},
	})
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sharkbook": func() { os.Exit(cli.Main(nil)) }})
}

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("PATH", filepath.SplitList(env.Getenv("PATH"))[0]) // only sharkbook
		return nil
	}})
}

func TestPictures(t *testing.T) {
	p := pond{stones: 5, hop: 2}
	testenv.Equal(t, charts.Board(p).String(), "on stone 0\nF . . . .")
	testenv.Equal(t, charts.Replay(p).String(), "Replay of 2 steps\n\non stone 0\nF . . . .\n\non stone 4\n. . . . F")
}
