package solution

import (
	"context"
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/sim/judge"
)

func hoarder(t *testing.T, limit time.Duration, memory int) *Program {
	t.Helper()
	p := NewCommand([]string{os.Args[0], "act", "hoard"}, limit)
	p.setLimits(judge.Problem{MemoryLimit: memory})
	return p
}

func TestRunawayIsStoppedAtItsLimit(t *testing.T) {
	for _, limit := range []time.Duration{patient, 50 * time.Millisecond} { // MLE wins, though the time is up first
		result, err := hoarder(t, limit, 128).run(t.Context(), "", 0)
		wantFailure(t, err, judge.MLE, "more than 128 MB", "--memory-limit")
		if result.Stdout != "" {
			t.Errorf("with %v, it ran to its end", limit)
		}
	}
}

func TestOnlyOneRunAtATimeIsLarge(t *testing.T) {
	if testing.Short() {
		t.Skip("takes 400 MB, and several times that under the race detector")
	}
	p, other := hoarder(t, patient, 1024), new(largeTurn)
	if !other.try() {
		t.Fatal("an earlier run kept the turn")
	}
	_, err := p.runOnce(t.Context(), "", nil, p.limit, new(largeTurn))
	if !errors.Is(err, errCrowded) {
		t.Errorf("beside a large run, got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := new(largeTurn).await(ctx); err == nil {
		t.Error("two runs have the turn")
	}
	other.release()
	if result, err := p.run(t.Context(), "", 0); err != nil || result.Stdout != "400\n" || !result.Costly {
		t.Errorf("alone, got %+v, %v", result, err)
	}
}

func TestLanguagesGetTheirAllowance(t *testing.T) {
	problem := judge.Problem{MemoryLimit: 512, TimeLimit: time.Second, NoExtraTime: true}
	for line, want := range map[string]int{"./a.out": 512, "java Main": 1088, "pypy3 a": 1088, "node a": 1088} {
		p := NewCommand(strings.Fields(line), 0)
		if p.setLimits(problem); p.limit.megabytes() != want || p.limit.total() > 2*time.Second {
			t.Errorf("%s gets %d MB and %v", line, p.limit.megabytes(), p.limit.total())
		}
	}
}

func TestParseMemory(t *testing.T) {
	for text, want := range map[string]int{"256": 256, "256MB": 256, "64 mb": 64, "1.5g": 1536, "1GiB": 1024, "0": 0, "5KB": 0, "2B": 0, "-1": 0, "NaN": 0, "": 0} {
		if got, err := parseMemory(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
}

func TestStackAndMemoryAreTheJudges(t *testing.T) {
	const recursion = "int f(int n) { volatile char pad[100]; pad[0] = 0; return n ? f(n - 1) + pad[0] : 0; }\n"
	const deep = recursion + "int main() { return f(1000000); }"
	const inThread = recursion + "#include <pthread.h>\nvoid *run(void *n) { return (void *)(long)f((long)n); }\n" +
		"int main() { pthread_t t; return pthread_create(&t, 0, run, (void *)DEPTH) || pthread_join(t, 0); }"
	for _, test := range []struct {
		file, text string
		memory     int
		verdict    judge.Verdict
	}{
		{"deep.c", deep, 512, judge.AC},
		{"too-deep.c", deep, 64, judge.MLE}, // The stack counts.
		{"thread.cpp", "#define DEPTH 250000\n" + inThread, 64, judge.AC},
		{"too-deep-thread.cpp", "#define DEPTH 1000000\n" + inThread, 64, judge.MLE},
		{"brief.c", "char a[8 << 20]; int main() { for (int i = 0; i < sizeof a; i += 4096) ((volatile char *)a)[i] = 1; }", 4, judge.MLE},
		{"untouched.c", "char a[900 << 20]; int main() { return ((volatile char *)a)[5]; }", 64, judge.AC},
		// Ubuntu's compiler would touch each page of it.
		{"untouched-local.c", "#pragma GCC optimize(\"no-stack-clash-protection\")\nint main() { volatile char a[90 << 20]; a[5] = 0; return a[5]; }", 64, judge.AC},
		{"deep.java", "public class Main { static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); } public static void main(String[] a) { f(4000000); } }", 512, judge.AC},
		{"deep.js", "const f = (n) => n && 1 + f(n - 1); f(200000);", 512, judge.AC},
		{"refused.py", "raise MemoryError", 512, judge.MLE},
	} {
		t.Run(test.file, func(t *testing.T) {
			if runtime.GOOS != "linux" {
				t.Skip("other systems count memory in other ways")
			}
			t.Parallel()
			p := newProgram(t, Source{test.file, 1, test.text})
			defer p.build.remove()
			p.setLimits(judge.Problem{MemoryLimit: test.memory})
			switch _, err := p.run(t.Context(), "", 0); {
			case test.verdict == judge.AC && err != nil:
				t.Error(err)
			case test.verdict != judge.AC && !p.Usage("").MemoryIsBound: // or else tracing is forbidden here
				wantFailure(t, err, test.verdict)
			}
		})
	}
}
