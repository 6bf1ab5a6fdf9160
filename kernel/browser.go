package kernel

// This file has what a live report needs: a kernel for its readers' browsers, and what its cells used.

import (
	"context"
	"errors"
	"go/token"
	"os"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/magic"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/replay"
)

// A Use says what one cell of a [Pass] has used.
type Use struct {
	// Cells holds the indexes of the earlier cells whose Go, or whose %%stdin, it needs.
	Cells []int
	// Go holds the Go that it ran, with that of the files that it included.
	Go []string
	// Files holds the absolute paths that its Go read, and MagicFiles those that its magics did,
	// but for any that a cell's Go had written. They need not exist.
	// FixedFiles holds those that imported packages read as they were initialised, or by absolute
	// paths outside the working folder.
	Files, MagicFiles, FixedFiles []string
	// Shell says that it ran a shell line, and Wrote that it wrote a file. Varies says
	// that it left values behind that come of the clock, chance or the network, and Escapes
	// that its Go may have run an imported package or another program.
	Shell, Varies, Wrote, Escapes bool
}

// Uses returns that of each cell so far.
func (p *Pass) Uses() (uses []Use) {
	p.session.mu.Lock()
	defer p.session.mu.Unlock()
	for _, u := range p.pass.Uses() {
		uses = append(uses, Use(u))
	}
	return uses
}

// Save returns what a session that is given it as [Options.Record] needs to go on from this pass
// without running it again. It holds the code and the outputs of the cells for which keep reports
// true, and nothing of any other, or of one that used a file. keep may change a cell's outputs.
func (p *Pass) Save(keep func(cell int, outputs []display.Output, failed bool) ([]display.Output, bool)) ([]byte, error) {
	p.session.mu.Lock()
	defer p.session.mu.Unlock()
	return p.pass.Save(keep)
}

// Forget has the next pass run each cell of some text, even if it need not.
func (s *Session) Forget(source string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.notebook != nil {
		s.notebook.Forget(source)
	}
}

var (
	identifier = text.LazyRegexp(`[\pL_][\pL\d_]*`)
	inSelector = text.LazyRegexp(`\.[\pL\d_]*$`)
)

// Complete is [Session.Complete] once the pass has ended. It may run cells again, unseen, to learn a type.
func (p *Pass) Complete(ctx context.Context, source string, offset int) (Completion, error) {
	s, before := p.session, source[:min(max(offset, 0), len(source))]
	s.mu.Lock()
	declared := p.pass.Declared()
	s.mu.Unlock()
	if inSelector().MatchString(before) {
		after, err := p.goBack(ctx, func() error { return p.pass.Provide(ctx, identifier().FindAllString(before, -1)) })
		defer after()
		if declared = nil; err != nil {
			return Completion{}, err
		}
	}
	completion, err := s.Complete(ctx, source, offset)
	if words := identifier().FindAllStringIndex(before, -1); len(completion.Candidates) == 0 && len(words) > 0 && words[len(words)-1][1] == len(before) {
		completion.Start = words[len(words)-1][0]
	}
	for _, name := range declared {
		isListed := slices.ContainsFunc(completion.Candidates, func(c Candidate) bool { return c.Text == name })
		if token.IsIdentifier(name) && strings.HasPrefix(name, before[completion.Start:]) && !isListed {
			completion.Candidates = slices.Insert(completion.Candidates, 0, Candidate{Text: name})
		}
	}
	return completion, err
}

// WithoutProcesses returns a cell's source with blank lines in place of those that need
// a process: its magics that run a program which cannot be interpreted, and with shell its shell lines.
func WithoutProcesses(source string, shell bool) string { return magic.WithoutProcesses(source, shell) }

// A BrowserKernel is a program for WebAssembly.
type BrowserKernel struct {
	// Wasm is gzipped. Loader is Go's script that runs it.
	Wasm   []byte
	Loader string
}

// BuildForBrowser has the go command build a program that calls the function Main of one of this
// module's packages, or takes it from the cache. Its sessions with [Options.InProcess] have the
// packages that some Go imports, in the versions that this session has. Of the large built-in
// ones, they have those that the Go, the other texts or the files may need.
func (s *Session) BuildForBrowser(ctx context.Context, main string, goSources, texts []string, files [][]byte, status func(line string)) (BrowserKernel, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.options.ModuleSource == nil {
		return BrowserKernel{}, errors.New("a kernel for browsers needs the session's ModuleSource")
	}
	built, err := s.supervisor.BuildForBrowser(ctx, main, goSources, texts, files, status)
	if err != nil {
		return BrowserKernel{}, err
	}
	wasm, err := os.ReadFile(built.Binary)
	return BrowserKernel{wasm, built.Loader}, err
}

// startNotebook readies the session for its first pass.
func (s *Session) startNotebook(file string) error {
	s.notebook = replay.New(s.supervisor, file)
	if s.options.Record == nil {
		return nil
	}
	return s.notebook.Restore(s.options.Record)
}
