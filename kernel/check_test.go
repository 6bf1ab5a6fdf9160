package kernel_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

func mainWith(body string, imports ...string) string {
	source := "package main\n"
	for _, path := range imports {
		source += "import \"" + path + "\"; "
	}
	return source + "\nfunc main() {\n" + body + "\n}\n"
}

func check(t *testing.T, problem, source string, limit time.Duration) (*judge.Report, error) {
	return judge.Checker{Problem: problem}.Run(t.Context(), openNotebook(t, kernel.Options{}).Solver("main.go", source, limit))
}

func TestCheckInterpretsWithoutGo(t *testing.T) {
	t.Setenv("PATH", "")
	wizard, err := os.ReadFile("../internal/solution/testdata/wizard.go")
	testenv.Must(t, err)
	for _, test := range []struct {
		name, source string
		verdict      judge.Verdict
		text         string
	}{
		{"mistake", strings.Replace(string(wizard), "8 - turn", "turn", 1), judge.WA, "Mistake: turns clockwise."},
		{"panic", mainWith("var a []int; a[0]++"), judge.RE, "index out of range"},
		{"exit", mainWith("os.Exit(3)", "os"), judge.RE, "3"},
		{"normal exit", mainWith("fmt.Println(9); os.Exit(0)", "fmt", "os"), judge.WA, "on sample-2"},
		{"flood", mainWith(`for { fmt.Print(strings.Repeat("7", 9999)) }`, "fmt", "strings"), judge.WA, "1 MiB"},
		{"unused", mainWith("n := 0"), judge.CE, "main.go:4:1: declared and not used: n"},
		{"no import", mainWith("fmt.Println(9)"), judge.CE, "main.go:4:1: undefined: fmt"},
		{"syntax", mainWith("if"), judge.CE, "main.go:5:1"},
		{"no main", "package main\n", judge.CE, "func main"},
		{"foreign", mainWith("", "example.com/x"), judge.CE, "not in the standard library"},
		{"unavailable", mainWith("smtp.Dial(``)", "net/smtp"), judge.Inconclusive, "no package net/smtp"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if test.name == "mistake" && testing.Short() {
				t.Skip("interprets over a hundred runs")
			}
			r, err := check(t, "23290", test.source, time.Minute)
			if err != nil || r.Verdict != test.verdict || !strings.Contains(r.Summary(), test.text) {
				t.Errorf("got %v, %v; want %s with %q", r, err, test.verdict, test.text)
			}
		})
	}

	t.Run("hang", func(t *testing.T) {
		r, err := check(t, "16236", mainWith("for {}"), 20*time.Millisecond)
		if err != nil || r.Verdict != judge.Inconclusive || !strings.Contains(r.Detail, "after 200ms") {
			t.Errorf("got %v, %v", r, err)
		}
	})
}

func TestCheckMagic(t *testing.T) {
	session := openNotebook(t, kernel.Options{})
	execute := func(ctx context.Context, source string) (text, page string, err error) {
		err = session.Execute(ctx, kernel.Cell{Name: "cell", Source: source}, func(o display.Output) {
			switch o := o.(type) {
			case display.Stream:
				text += o.Text
			case display.Data:
				text += string(o.Forms[display.MIMEText])
				page += string(o.Forms[display.MIMEHTML])
			}
		})
		return text, page, err
	}

	for _, problem := range []string{"baby-shark", "23290"} {
		text, page, err := execute(t.Context(), "%%check "+problem+"\n"+mainWith("fmt.Println(0)", "fmt"))
		if err != nil || !strings.HasPrefix(text, "WA: ") || !strings.Contains(page, "sharkbook-replay") {
			t.Errorf("%s gives %q, %d bytes of HTML, %v", problem, text, len(page), err)
		}
	}

	// The package clause may be left out, and lines are the cell's.
	text, page, err := execute(t.Context(), "\n%%check 16236\nfunc main() {\n\tn := 0\n}")
	if err != nil || !strings.Contains(text, "cell:4:2: declared and not used") || strings.Contains(page, "sharkbook-replay") {
		t.Errorf("got %q, %v", text, err)
	}

	for source, want := range map[string]string{
		"%%check\nfunc main() {}":   "cell:1: %%check takes one problem",
		"%%check 1\nfunc main() {}": `cell:1: unknown problem "1"`,
		"%%check 16236\n":           "needs a whole Go program",
	} {
		if _, _, err := execute(t.Context(), source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", source, err, want)
		}
	}

	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, _, err := execute(ctx, "%%check 16236\nfunc main() { for {} }"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an interrupt gives %v", err)
	}
}
