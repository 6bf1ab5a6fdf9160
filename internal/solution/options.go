package solution

import (
	"cmp"
	"context"
	"errors"
	"math"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// Options are what the command check and the magic %check take alike.
type Options struct {
	Seed, Inputs int
	TimeLimit    time.Duration // 0 for the problem's
	MemoryLimit  int           // in MB; 0 for the problem's
	Tolerance    float64
	// Cases and Save name folders, and the others programs.
	Cases, Save, Against, Generator, Accept string

	// The rest are no flags here.

	Lang     i18n.Lang
	Encoding textfile.Encoding
	// Dir is the folder from which names are found, or "" for the current one.
	Dir string
	// Follow, if not nil, is told of each file that is about to be read.
	Follow func(path string)
}

// AddFlags registers the options.
func (o *Options) AddFlags(f *pflag.FlagSet) {
	f.StringVar(&o.Cases, "cases", "", "first try each NAME.in, with its NAME.out, in `DIR`")
	f.StringVar(&o.Against, "against", "", "take the right answers from the solution in `FILE`")
	f.StringVar(&o.Generator, "gen", "", "take inputs from the program in `FILE`, whose argument is a seed")
	f.StringVar(&o.Accept, "accept", "", "let the program in `FILE` decide on an answer that differs")
	f.StringVar(&o.Save, "save", "", "save the cases tried, and any counterexample, in `DIR`")
	f.Func("seed", "choose other random inputs, by a `number`", func(text string) (err error) {
		if o.Seed, err = strconv.Atoi(text); err != nil {
			return errors.New("want a whole number, in digits")
		}
		return nil
	})
	f.Func("inputs", "try this `number` of random inputs (default 200; 500 with --gen)", func(text string) (err error) {
		if o.Inputs, err = strconv.Atoi(text); err != nil || o.Inputs < 1 || o.Inputs > maxInputs {
			return errors.New("want a number from 1 to 100000")
		}
		return nil
	})
	f.Func("time-limit", "allow this `duration` of CPU time for each input (default: the problem's, or 2s; more for slow languages)", func(text string) (err error) {
		o.TimeLimit, err = ParseLimit(text)
		return err
	})
	f.Func("memory-limit", "allow this `size` of memory (default: the problem's, or 1024MB; more for Java, Python and JavaScript)", func(text string) (err error) {
		o.MemoryLimit, err = parseMemory(text)
		return err
	})
	f.Func("tolerance", "accept numbers that are off by this `error`, absolute or relative, such as 1e-6", func(text string) (err error) {
		if o.Tolerance, err = strconv.ParseFloat(text, 64); err != nil || !(o.Tolerance >= 0) || math.IsInf(o.Tolerance, 0) {
			return errors.New("want a number such as 1e-6 or 0.001")
		}
		return nil
	})
}

// maxInputs is the most random inputs of one seed.
const maxInputs = 100_000

// DefineProblem reports whether the options are a problem by themselves, or the start of one.
func (o *Options) DefineProblem() bool { return o.Cases != "" || o.Against != "" || o.Generator != "" }

// Validate returns an error if the options do not go together, with a named problem or without.
func (o *Options) Validate(named bool) error {
	switch {
	case named && (o.Against != "" || o.Generator != ""):
		return errors.New("--against and --gen take the place of a problem, so name none")
	case o.Generator != "" && o.Against == "":
		return errors.New("--gen needs --against, with a solution that gives the right answers")
	case o.Against != "" && o.Generator == "" && o.Cases == "":
		return errors.New("--against needs inputs, from --gen or --cases")
	}
	for _, file := range []string{o.Against, o.Generator, o.Accept} {
		if _, ok := LanguageOf(file); file != "" && !ok {
			return errors.New("cannot build " + file + ": --against, --gen and --accept take " + Extensions())
		}
	}
	return nil
}

// Patience returns the time after which a reference or a generator is taken to hang.
func (o *Options) Patience() time.Duration { return max(10*time.Second, 10*o.TimeLimit) }

// Checker returns the checker of a problem, which is zero if the options are one by
// themselves. Call release when the check is over.
func (o *Options) Checker(ctx context.Context, p judge.Problem) (c judge.Checker, release func(), err error) {
	c = judge.Checker{Definition: &p, Seed: o.Seed, Random: o.Inputs, Lang: string(o.Lang)}
	if o.Cases != "" {
		if c.Cases, err = o.readCases(p.Solve == nil && o.Against == "" && p.Accept == nil && o.Accept == ""); err != nil {
			return c, nil, err
		}
	}
	p.Tolerance, p.MemoryLimit = cmp.Or(o.Tolerance, p.Tolerance), cmp.Or(o.MemoryLimit, p.MemoryLimit)
	if o.Generator != "" {
		const generated = 500 // more than usual, since nothing shrinks them
		c.Random = cmp.Or(c.Random, generated)
	}
	h := newHelpers(ctx, o)
	if err := h.addTo(&p); err != nil {
		h.close()
		return c, nil, err
	}
	return c, h.close, nil
}

// path resolves a name as the user gave it.
func (o *Options) path(name string) string {
	if o.Dir == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(o.Dir, name)
}

// follow returns the path of a file that is about to be read.
func (o *Options) follow(name string) string {
	path := o.path(name)
	if absolute, err := filepath.Abs(path); err == nil && o.Follow != nil {
		o.Follow(absolute)
	}
	return path
}
