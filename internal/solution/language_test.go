package solution

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

func TestRightSolutionsAreAccepted(t *testing.T) {
	for file, problem := range map[string]string{"wizard.cpp": "23290", "baby.java": "16236", "baby.py": "16236"} {
		t.Run(file, func(t *testing.T) {
			if file == "baby.java" {
				testenv.NeedSlow(t)
			}
			t.Parallel()
			p := newProgram(t, program(t, file))
			r, err := p.Check(t.Context(), judge.Checker{Problem: problem, Random: 1})
			if err != nil || r.Verdict != judge.AC {
				t.Fatalf("got %v, %v", r, err)
			}
			if _, err := os.Stat(p.build.dir); err == nil {
				t.Errorf("%s is left behind", p.build.dir)
			}
			usage := p.Usage(p.Slowest(r).Input)
			if usage.MemoryIsBound || runtime.GOOS == "windows" {
				return // tracing is forbidden here, or Wine keeps no account
			}
			if usage.Memory < 100<<10 || file == "wizard.cpp" && usage.Memory > 8<<20 {
				t.Errorf("the slowest input used %+v", usage)
			}
		})
	}
}

func TestSlipsInCppAreNamedWithTheirStep(t *testing.T) {
	for flag, mistake := range map[string]string{
		"BEST_ZERO":   "starts the best catch at 0",
		"FORGET_TURN": "a fish forgets its turn",
		"LOSE_STUCK":  "loses a fish that has no way out",
		"ONTO_SHARK":  "fish swim onto the shark",
	} {
		t.Run(flag, func(t *testing.T) {
			if flag != "FORGET_TURN" {
				testenv.NeedSlow(t)
			}
			t.Parallel()
			source := program(t, "wizard.cpp")
			source.Text = "#define " + flag + "\n" + source.Text
			if r := checkCompiled(t, "23290", source); r.Mistake.Name != mistake || r.Step == "" {
				t.Errorf("got\n%v", r)
			}
		})
	}
}

func TestMessagesGiveTheUsersFileAndLine(t *testing.T) {
	for _, test := range []struct {
		file, text string
		verdict    judge.Verdict
		want       string
	}{
		{"my.c", "\nint main() { return x; }", judge.CE, "my.c:2:"},
		{"my.cc", "int f();\nint main() { return f(); }", judge.CE, "f()"},
		{"My.java", "public class Main {\nint x = y; }", judge.CE, "My.java:2:"},
		{"Shark.java", "// class Main\npublic class Shark { public static void main(String[] a) {} }", judge.CE, "Shark.java:2: the class is named Shark"},
		{"my.js", "\nif (", judge.CE, "my.js:2"},
		{"my.js", "\nnull.x", judge.RE, "my.js:2"},
		{"My.java", "class Solution {}", judge.CE, "needs a class named Main"},
		{"my.py", "\nif", judge.CE, `"my.py", line 2`},
		{"my.py", "\n[][0]", judge.RE, `"my.py", line 2`},
	} {
		t.Run(test.file, func(t *testing.T) {
			t.Parallel()
			p := newProgram(t, Source{test.file, 1, test.text})
			defer p.build.remove()
			_, err := p.run(t.Context(), "", 0)
			wantFailure(t, err, test.verdict, test.want)
			if strings.Contains(fmt.Sprint(err), "sharkbook-check-") {
				t.Errorf("the message names the build's folder: %v", err)
			}
		})
	}
}

func TestOutputIsUTF8InAnyLocale(t *testing.T) {
	testenv.NeedSlow(t)
	t.Setenv("LC_ALL", "C")
	for file, text := range map[string]string{
		"a.java": `public class Main { public static void main(String[] a) { System.out.print("상어"); } }`,
		"a.py":   `print("상어", end="")`,
	} {
		p := newProgram(t, Source{file, 1, text})
		if result, err := p.run(t.Context(), "", 0); err != nil || result.Stdout != "상어" {
			t.Errorf("%s: got %q, %v", file, result.Stdout, err)
		}
		p.build.remove()
	}
}

// suggestedLines returns the code that a report asks a solver of Baby Shark to add.
func suggestedLines(t *testing.T, language string) string {
	t.Helper()
	run := func(_ context.Context, input string, _ time.Duration) (judge.Result, error) {
		return judge.Result{Stdout: fmt.Sprint(min(babyshark.MustParse(input).Solve(), 13))}, nil
	}
	r, err := judge.Checker{Problem: "16236"}.Run(t.Context(), judge.Program{Run: run, Language: language})
	if err != nil {
		t.Fatal(err)
	}
	_, code, _ := strings.Cut(r.Finding, "names:\n  ")
	return strings.ReplaceAll(code, "\n  ", "\n")
}

func TestSuggestedLinesPrintAFrame(t *testing.T) {
	for file, around := range map[string]string{
		"a.go":   "package main\nimport (\"fmt\"; \"os\")\nfunc main() {\nn, board := 2, [3][3]int{{1, 2}, {3, 4}}\n%s\n}",
		"a.c":    "#include <stdio.h>\nint n = 2, board[3][3] = {{1, 2}, {3, 4}};\nint main() {\n%s\n}",
		"a.cpp":  "#include <iostream>\nint n = 2, board[3][3] = {{1, 2}, {3, 4}};\nint main() {\n%s\n}",
		"a.java": "public class Main { public static void main(String[] a) {\nint n = 2; int[][] board = {{1, 2}, {3, 4}};\n%s\n} }",
		"a.js":   "const board = [[1, 2], [3, 4]];\n%s",
		"a.py":   "board = [[1, 2], [3, 4]]\n%s",
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			language, _ := LanguageOf(file)
			p := newProgram(t, Source{file, 1, fmt.Sprintf(around, suggestedLines(t, language.Name))})
			defer p.build.remove()
			result, err := p.run(t.Context(), "", 0)
			if frames := trace.Parse(result.Stderr, 2, 2).Frames; err != nil || len(frames) != 1 || fmt.Sprint(frames[0].Grid) != "[[1 2] [3 4]]" {
				t.Errorf("got %q, %v", result.Stderr, err)
			}
		})
	}
}
