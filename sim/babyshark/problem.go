package babyshark

import (
	_ "embed" // for the starters and the edge cases
	"io"
	"strconv"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/sim/babyshark/internal/mistakes"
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
		Number: "16236", Name: "baby-shark", RunNoun: "hunt", Size: judgeMaxSize,
		Starter: starter, KoreanStarter: koreanStarter,
		Rules: []problem.RuleHelp{
			{Setting: "start=2", Meaning: "the shark's starting size"},
			{Setting: "meals=size", Meaning: "meals needed to grow: a number, or its size"},
			{Setting: "ties=up-left", Meaning: "which nearest fish it takes; also left-up, ..."},
		},
		Simulation: &problem.Engine[Board, Rules]{
			Reader:       func(r io.Reader) problem.Reader[Board] { return NewReader(r) },
			ParseRules:   ParseRules,
			WithRules:    Board.WithRules,
			AppendAnswer: func(text []byte, b Board) []byte { return strconv.AppendInt(text, int64(b.Solve()), 10) },
			Play:         func(b Board) problem.Run { return b.Run() },
			RandomInput: func(o problem.SweepOptions, number int) (string, error) {
				return SweepBoard(o.Size, o.Seed, number).Input()
			},
			NewSweep: func(o problem.SweepOptions, b Board, rules []Rules) problem.Sweep {
				s := Sweep{Boards: o.Boards, Seed: o.Seed, First: o.First, Size: o.Size, Board: b, Rules: rules}
				return problem.NewSweep(s.WriteCSVContext, s.RunContext)
			},
		},
		Judging: problem.Judging{
			Samples: samples.All, Normalize: problem.Normalizer(Parse), Solve: solveForJudge, Generate: generateForJudge, Explain: explain,
			MemoryLimit: 512, Choices: choicesOf, Edges: edges, Variants: mistakes.Variants, Trace: traceSpec(),
			Forms: []problem.Form{{Name: "fighting-robot", Site: "Codetree"}},
		},
	})
}
