package conformance

import (
	"cmp"
	"errors"
	"flag"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/tests/conformance/randedit"
)

var historyCount = flag.Int("histories", 0, "how many histories of edits to compare (default 20, or 3 with -short)")

// play plays the history of a seed on a new machine.
func play(t *testing.T, seed uint64) randedit.History { return playWithMoves(t, seed, 0) }

// playWithMoves is play with a move to another machine after every few cells, or never for 0.
func playWithMoves(t *testing.T, seed uint64, every int) randedit.History {
	var stdout strings.Builder
	backend, err := eval.BackendFromEnv()
	testenv.Must(t, err)
	var note string
	host := eval.Host{Stdout: &stdout, Stderr: io.Discard, Backend: backend, Note: func(n eval.Note) { note = n.Text }}
	machine, cells := eval.New(host), 0
	defer func() { machine.Close() }()
	return randedit.Play(seed, func(name, source string) randedit.Outcome {
		if cells++; every > 0 && cells%every == 0 {
			next := eval.New(host)
			switch report, err := machine.MoveTo(next); {
			case err != nil, report != nil && backend == eval.Closures:
				t.Fatalf("seed %d, before %s: %v %q", seed, name, err, report)
			case report == nil: // yaegi's function literals are left behind.
				machine.Close()
				machine = next
			}
		}
		stdout.Reset()
		note = ""
		_, err := machine.Run(t.Context(), eval.Cell{Name: name, Source: source})
		outcome := randedit.Outcome{Output: stdout.String(), Note: note, Compiled: true}
		if failure, ok := errors.AsType[*eval.Error](err); ok {
			outcome.Error = failure.Error()
			outcome.Compiled = failure.Kind != eval.KindCompile && failure.Kind != eval.KindUnsupported
		}
		return outcome
	})
}

// TestEdits holds random histories to the rule of package depend: each expression
// gives what the compiler does with the latest declarations, or names a cell to rerun.
func TestEdits(t *testing.T) {
	count := cmp.Or(*historyCount, 20)
	if testing.Short() {
		count = cmp.Or(*historyCount, 3)
	}
	const historiesPerBuild = 30
	var values, refusals int
	for done := 0; done < count; done += historiesPerBuild {
		first := *firstSeed + uint64(done)
		histories := make([]randedit.History, min(historiesPerBuild, count-done))
		var programs []string
		for i := range histories {
			histories[i] = play(t, first+uint64(i))
			for _, c := range histories[i].Comparisons {
				programs, values = append(programs, c.Program), values+len(c.Lines)
			}
		}
		answers := compileAndRun(t, programs, time.Minute)
		for i, h := range histories {
			if fault := firstFault(h, answers); fault != "" {
				seed := first + uint64(i)
				t.Errorf("seed %d: %s; see %s", seed, fault, save(t, seed, h.Transcript))
			}
			answers, refusals = answers[len(h.Comparisons):], refusals+h.Refusals
		}
	}
	t.Logf("%d histories: %d values compared, and %d expressions named a cell to rerun", count, values, refusals)
	if values < 4*refusals {
		t.Error("too many expressions fail: refusing everything would keep the rule too")
	}
}

// firstFault says what went wrong in a history, given the answers to its programs.
func firstFault(h randedit.History, answers []answer) string {
	for i, c := range h.Comparisons {
		want := slices.Collect(strings.Lines(answers[i].output))
		if answers[i].err != nil || len(want) != len(c.Lines) {
			return "the compiler's build fails: " + answers[i].output
		}
		for j, got := range c.Lines {
			if got != want[j] {
				return c.Cells[j] + " is silently wrong: " + firstDifference(got, want[j])
			}
		}
	}
	if len(h.Faults) > 0 {
		return firstLine(h.Faults[0])
	}
	return ""
}

func TestHistoriesAreDeterministic(t *testing.T) {
	if first, second := play(t, 1), play(t, 1); first.Transcript != second.Transcript {
		t.Error("a seed gave two histories")
	}
}

// A history is the same, to the letter, if its session moves to other machines on the way.
func TestMovesChangeNoHistory(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+uint64(cmp.Or(*historyCount, 2)); seed++ {
		if moved, want := playWithMoves(t, seed, 7).Transcript, play(t, seed).Transcript; moved != want {
			t.Errorf("seed %d: %s; see %s", seed, firstDifference(moved, want), save(t, seed, moved))
		}
	}
}
