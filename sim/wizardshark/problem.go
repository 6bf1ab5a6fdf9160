package wizardshark

import (
	_ "embed" // for the starters and the edge cases
	"io"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark/internal/mistakes"
)

var (
	//go:embed starter.md
	starter string
	//go:embed starter.ko.md
	koreanStarter string
	//go:embed edges.txt
	edges string
)

func init() {
	problem.Register(&problem.Problem{
		Number: "23290", Name: "wizard-shark", RunNoun: "run", Size: judgeSize, Rounds: defaultSweepRounds,
		Starter: starter, KoreanStarter: koreanStarter,
		Rules: []problem.RuleHelp{
			{Setting: "size=4", Meaning: "rows and columns of the grid"},
			{Setting: "steps=3", Meaning: "steps that the shark takes each round"},
			{Setting: "smell=2", Meaning: "rounds in which smell blocks fish"},
			{Setting: "turn=counterclockwise", Meaning: "how a blocked fish turns; or clockwise"},
		},
		Simulation: &problem.Engine[Board, Rules]{
			Reader:       func(r io.Reader) problem.Reader[Board] { return NewReader(r) },
			ParseRules:   ParseRules,
			WithRules:    Board.WithRules,
			AppendAnswer: func(text []byte, b Board) []byte { return b.Solve().Append(text, 10) },
			Play:         func(b Board) problem.Run { return b.Run(b.rounds) },
			RandomInput: func(o problem.SweepOptions, number int) (string, error) {
				return SweepBoard(o.Size, o.Seed, number).WithRounds(o.Rounds).Input()
			},
			NewSweep: func(o problem.SweepOptions, b Board, rules []Rules) problem.Sweep {
				s := Sweep{Boards: o.Boards, Seed: o.Seed, First: o.First, Size: o.Size, Board: b, Rules: rules, Rounds: o.Rounds}
				return problem.NewSweep(s.WriteCSVContext, s.RunContext)
			},
		},
		Judging: problem.Judging{
			Samples: samples.All, Normalize: problem.Normalizer(Parse), Solve: solveForJudge, Generate: generateForJudge, Explain: explain,
			MemoryLimit: 1024, Edges: edges, Variants: mistakes.Variants, Trace: traceSpec(), Forms: []problem.Form{pacman()},
		},
	})
}
