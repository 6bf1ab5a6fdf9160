package kernel

import (
	"context"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/assist"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/magic"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// A Completion lists what could replace a part of some source.
type Completion struct {
	// Start and End bound the part, in bytes.
	Start, End int
	Candidates []Candidate
}

// A Candidate is one way to complete a name.
type Candidate struct {
	Text string
	// Kind is a word such as "function", "variable" or "magic".
	Kind string
	// Type is the candidate's type or signature, if it has one.
	Type string
}

// Complete lists the names that fit at a byte offset in a cell's source, which
// may be unfinished. It runs nothing.
func (s *Session) Complete(ctx context.Context, source string, offset int) (Completion, error) {
	offset = min(max(offset, 0), len(source))
	none := Completion{Start: offset, End: offset}
	if len(source) > maxSource {
		return none, nil
	}
	if prefix, ok := magic.FileBefore(source, offset); ok {
		return newCompletion(offset-len(prefix), offset, assist.Files(s.options.Dir, prefix, ".go")), nil
	}
	if word, ok := magic.NameBefore(source, offset); ok {
		completion := Completion{Start: offset - len(word), End: offset}
		for _, name := range magic.Complete(word) {
			completion.Candidates = append(completion.Candidates, Candidate{Text: name, Kind: "magic"})
		}
		return completion, nil
	}
	code := magic.BlankForeignLines(source)
	start, isGo := magic.GoStart(code)
	if !isGo || offset < start || offset > 0 && code[offset-1] != source[offset-1] { // The last is on a shell line.
		return none, nil
	}
	if prefix, ok := assist.LocalImportBefore(code[start:], offset-start); ok {
		return newCompletion(offset-len(prefix), offset, assist.Files(s.options.Dir, prefix, "")), nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	answer, err := supervisor.Ask[worker.Completion](ctx, s.supervisor, worker.Complete{Source: code[start:], Offset: offset - start}, s.backlog.add)
	if err != nil || len(answer.Candidates) == 0 {
		return none, err
	}
	return newCompletion(start+answer.Start, start+answer.End, answer.Candidates), nil
}

func newCompletion(start, end int, candidates []assist.Candidate) Completion {
	completion := Completion{Start: start, End: end}
	for _, c := range candidates {
		completion.Candidates = append(completion.Candidates, Candidate(c))
	}
	return completion
}

// Inspect returns the signature and documentation of the name or call at a byte
// offset in a cell's source, or "" if there is none. It runs nothing.
func (s *Session) Inspect(ctx context.Context, source string, offset int) (string, error) {
	offset = min(max(offset, 0), len(source))
	source = magic.BlankForeignLines(source)
	start, isGo := magic.GoStart(source)
	if offset < start || !isGo {
		return magic.Inspect(source, offset), nil
	}
	if len(source) > maxSource {
		return "", nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return supervisor.Ask[string](ctx, s.supervisor, worker.Inspect{Source: source[start:], Offset: offset - start}, s.backlog.add)
}
