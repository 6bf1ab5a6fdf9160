package solution

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// helpers are the user's programs that stand for the functions of a problem. As those do,
// they fail by panicking.
type helpers struct {
	options  *Options
	ctx      context.Context
	cancel   context.CancelFunc
	programs []*Program
	running  sync.RWMutex // read-locked by each run
}

// maxHelperOutput bounds an input and a right answer, in bytes, roughly.
const maxHelperOutput = 64 << 20

func newHelpers(ctx context.Context, o *Options) *helpers {
	h := &helpers{options: o}
	h.ctx, h.cancel = context.WithCancel(problem.WithAnswerSize(ctx, maxHelperOutput/4-1))
	return h
}

// close ends the runs, and removes what was built.
func (h *helpers) close() {
	h.cancel()
	h.running.Lock()
	defer h.running.Unlock()
	for _, p := range h.programs {
		p.build.remove()
	}
}

// addTo gives a problem the functions that the options name.
func (h *helpers) addTo(p *judge.Problem) error {
	reference, referenceErr := h.open(h.options.Against)
	generator, generatorErr := h.open(h.options.Generator)
	test, testErr := h.open(h.options.Accept)
	if reference != nil {
		p.Solve = func(input string) string { return h.run(reference, input).Stdout }
		p.Trace = func(input string) string { return h.run(reference, input).Stderr }
		p.Concurrent = true
	}
	if generator != nil {
		p.Generate = func(r *judge.Rand) string {
			source := (*choice.Source)(r)
			seed, number := source.Origin()
			argument := strconv.Itoa(seed*maxInputs + number + 1)
			source.SetLabel("seed-" + argument)
			return h.run(generator, "", argument).Stdout
		}
	}
	if test != nil {
		p.Accept = func(input, want, got string) bool { return h.accepts(test, input, want, got) }
	}
	return errors.Join(referenceErr, generatorErr, testErr)
}

// open returns the program in a file, or nil if the name is empty.
func (h *helpers) open(file string) (*Program, error) {
	if file == "" {
		return nil, nil
	}
	text, err := ReadFile(h.options.follow(file), h.options.Encoding)
	if err != nil {
		return nil, err
	}
	language, _ := LanguageOf(file)
	p, err := New(language, Source{Name: filepath.Base(file), Line: 1, Text: text}, h.options.Patience())
	if err == nil {
		p.limit.memory, p.limit.allowance, p.build.isHelper = max(AmpleMemory, h.options.MemoryLimit), 0, true
		h.programs = append(h.programs, p)
	}
	return p, err
}

func (h *helpers) run(p *Program, input string, args ...string) judge.Result {
	h.running.RLock()
	defer h.running.RUnlock()
	if h.ctx.Err() != nil {
		panic(context.Cause(h.ctx))
	}
	result, err := p.runWith(h.ctx, input, 0, args)
	name := p.build.source.Name
	switch failure, _ := errors.AsType[*judge.Failure](err); {
	case err == nil:
		return result
	case failure == nil:
		panic(err)
	case failure.Verdict == judge.CE:
		panic(fmt.Errorf("%s does not compile:\n%s", name, failure.Detail))
	case failure.Verdict == judge.TLE:
		panic(fmt.Errorf("%s did not end within %v; it gets 10 times --time-limit, if that is more", name, h.options.Patience()))
	default:
		panic(fmt.Errorf("%s:\n%s", strings.Join(append([]string{name}, args...), " "), failure.Detail))
	}
}

// accepts gives a program the names of three files, in testlib's order, and reads its verdict.
// An exit status would not tell a refusal from a crash.
func (h *helpers) accepts(p *Program, input, want, got string) bool {
	dir, err := os.MkdirTemp("", "sharkbook-accept-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	var files []string
	for _, f := range [][2]string{{"input", input}, {"output", got + "\n"}, {"answer", want + "\n"}} {
		path, _ := filepath.Abs(filepath.Join(dir, f[0]))
		if err := os.WriteFile(path, []byte(f[1]), 0o600); err != nil {
			panic(err)
		}
		files = append(files, path)
	}
	verdict := judge.Verdict(strings.ToUpper(strings.TrimSpace(h.run(p, "", files...).Stdout)))
	if verdict != judge.AC && verdict != judge.WA {
		panic(fmt.Errorf("%s must print AC or WA, and printed %.40q", p.build.source.Name, verdict))
	}
	return verdict == judge.AC
}
