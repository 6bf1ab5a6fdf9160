package kernel

import (
	"context"
	"regexp"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/worker"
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
	if word, ok := magicBefore(source, offset); ok {
		return completeMagic(word, offset), nil
	}
	start, isGo := goStart(source)
	if !isGo || offset < start || len(source) > maxSource {
		return none, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	answer, err := ask[worker.Completion](ctx, s, worker.Complete{Source: source[start:], Offset: offset - start}, s.backlog.add)
	if err != nil || len(answer.Candidates) == 0 {
		return none, err
	}
	completion := Completion{Start: start + answer.Start, End: start + answer.End}
	for _, c := range answer.Candidates {
		completion.Candidates = append(completion.Candidates, Candidate(c))
	}
	return completion, nil
}

// Inspect returns the signature and documentation of the name or call at a byte
// offset in a cell's source, or "" if there is none. It runs nothing.
func (s *Session) Inspect(ctx context.Context, source string, offset int) (string, error) {
	offset = min(max(offset, 0), len(source))
	start, isGo := goStart(source)
	if offset < start || !isGo {
		line := source[strings.LastIndexByte(source[:offset], '\n')+1:]
		head, _, _ := firstLine(line)
		name, _, _ := strings.Cut(head, " ")
		return describeMagic(name), nil
	}
	if len(source) > maxSource {
		return "", nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	answer, err := ask[worker.Inspection](ctx, s, worker.Inspect{Source: source[start:], Offset: offset - start}, s.backlog.add)
	return answer.Text, err
}

// questionPattern matches "name?" and "?name", where the name may be a
// selector, a magic or a chain of calls.
var questionPattern = regexp.MustCompile(`^(?:\?+\s*([\pL_%].*?)|([\pL_%][^?]*?)\s*\?+)$`)

// question returns the name that a cell asks about, if that is all it does.
func question(source string) (name string, ok bool) {
	head, rest, _ := firstLine(source)
	match := questionPattern.FindStringSubmatch(head)
	if match == nil || strings.TrimSpace(rest) != "" || strings.Contains(head, "//") {
		return "", false
	}
	return match[1] + match[2], true
}

// describe answers a question.
func (x *execution) describe(ctx context.Context, name string) error {
	text := describeMagic(name)
	if text == "" {
		answer, err := ask[worker.Inspection](ctx, x.session, worker.Inspect{Source: name, Offset: len(name)}, x.emit)
		if err != nil {
			return err
		}
		text = answer.Text
	}
	if text == "" {
		return errorf(kindMagic, "%s: nothing is known about %s", x.cell.Name, name)
	}
	x.printLine(strings.TrimSuffix(text, "\n"))
	return nil
}

func describeMagic(name string) string {
	m, ok := lookupMagic(name)
	if !ok {
		return ""
	}
	return m.usage() + "\n\n" + m.help
}

// magicBefore returns the start of a magic's name that ends at offset.
func magicBefore(source string, offset int) (word string, ok bool) {
	lineStart := strings.LastIndexByte(source[:offset], '\n') + 1
	word = strings.TrimLeft(source[lineStart:offset], " \t")
	start, isGo := goStart(source[:lineStart])
	code, _, _ := firstLine(source[start:lineStart])
	return word, isGo && code == "" && strings.HasPrefix(word, "%") && !strings.ContainsAny(word, " \t")
}

func completeMagic(word string, offset int) Completion {
	completion := Completion{Start: offset - len(word), End: offset}
	for _, m := range magics() {
		if strings.HasPrefix(m.name, word) || strings.HasPrefix(m.name, "%"+word) {
			completion.Candidates = append(completion.Candidates, Candidate{Text: m.name, Kind: "magic"})
		}
	}
	return completion
}

// goStart returns the offset at which a cell's magics end, and whether what
// follows them is Go.
func goStart(source string) (offset int, isGo bool) {
	for {
		head, rest, _ := firstLine(source[offset:])
		if !strings.HasPrefix(head, "%") {
			return offset, true
		}
		offset = len(source) - len(rest)
		if strings.Fields(head)[0] == stdinMagic {
			return offset, false
		}
	}
}
