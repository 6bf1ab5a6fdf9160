// Package docs tests the manual: its guides are followed, and its links lead somewhere.
package docs

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"

	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

var (
	update = flag.Bool("update", false, "replace the guides' pictures in img with those that they make")
	live   = flag.Bool("live", false, "follow the guide that builds a kernel for browsers, which takes minutes at first")
)

// guides lists the pages of the folder guides.
var guides = []struct {
	name    string
	given   string // a file beside the guide that the reader copies
	tool    string // a program that the reader needs
	picture string // the file that the guide makes and shows; of a page, it shows a screenshot
	height  int64  // of that screenshot
}{
	{name: "explore", picture: "stuck.svg"},
	{name: "live", picture: "hunt.html", height: 945},
	{name: "publish", picture: "smell.html", height: 724},
	{name: "write-up", given: "main.cpp", tool: "g++", picture: "draft/post-figure-1.gif"},
	{name: "write-up.ko", given: "main.cpp", tool: "g++", picture: "draft/post-figure-1.gif"},
}

// Each guide is followed in an empty folder, one fence after another:
//
//	```markdown file=NAME   is added to the end of that file; so is csv
//	```diff file=NAME       is applied to that file
//	```sh [status=N]        is run, a line at a time
//	```text                 is part of what the last command printed; a line "..." skips any text
func TestGuides(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the command, and checks solutions")
	}
	if pages, _ := filepath.Glob("guides/*.md"); len(pages) != len(guides) {
		t.Errorf("the guides are %q, but the test follows %d", pages, len(guides))
	}
	binary := testenv.Sharkbook(t)
	for _, guide := range guides {
		t.Run(guide.name, func(t *testing.T) {
			if guide.name == "live" && !*live {
				t.Skip("run with -live")
			}
			t.Parallel()
			r := &reader{T: t, binary: binary, folder: t.TempDir()}
			if guide.tool != "" {
				testenv.Tool(t, guide.tool)
			}
			if guide.given != "" {
				testenv.WriteFile(t, r.path(guide.given), testenv.ReadFile(t, "guides/"+guide.given))
			}
			page := parse(t, "guides/"+guide.name+".md")
			for node := range page.nodes {
				if fence, ok := node.(*ast.FencedCodeBlock); ok {
					r.follow(string(fence.Info.Value(page.source)), string(fence.Lines().Value(page.source)))
				}
			}
			picture := testenv.ReadFile(t, r.path(guide.picture))
			switch kind := filepath.Ext(guide.picture); {
			case *update && kind == ".html":
				testenv.WriteFile(t, "img/"+guide.name+".png", screenshot(t, picture, guide.height))
			case *update:
				testenv.WriteFile(t, "img/"+guide.name+kind, picture)
			}
		})
	}
}

// A reader does what a guide says.
type reader struct {
	*testing.T
	binary, folder string
	printed        string // by the last command, on both streams
}

func (r *reader) path(name string) string { return filepath.Join(r.folder, name) }

func (r *reader) follow(info, body string) {
	language, option, _ := strings.Cut(info, " ")
	key, value, _ := strings.Cut(option, "=")
	switch {
	case (language == "markdown" || language == "csv") && key == "file":
		r.add(value, body)
	case language == "diff" && key == "file":
		r.edit(value, body)
	case language == "sh" && key == "":
		r.run(body, "0")
	case language == "sh" && key == "status":
		r.run(body, value)
	case language == "text" && key == "":
		r.expect(body)
	default:
		r.Fatalf("no reader knows what to do with the fence %q", info)
	}
}

func (r *reader) add(name, text string) {
	if before, err := os.ReadFile(r.path(name)); err == nil {
		text = string(before) + "\n" + text
	}
	testenv.WriteFile(r.T, r.path(name), text)
}

func (r *reader) edit(name, diff string) {
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	text := testenv.ReadFile(r.T, r.path(name))
	if n := strings.Count(text, before); n != 1 {
		r.Fatalf("%s has these lines %d times:\n%s", name, n, before)
	}
	testenv.WriteFile(r.T, r.path(name), strings.Replace(text, before, after, 1))
}

func (r *reader) run(lines, status string) {
	for line := range strings.Lines(lines) {
		args, ok := strings.CutPrefix(line, "sharkbook ")
		if !ok {
			r.Fatalf("not a command of sharkbook: %s", line)
		}
		cmd := exec.CommandContext(r.Context(), r.binary, strings.Fields(args)...)
		cmd.Dir = r.folder
		output, err := cmd.CombinedOutput()
		if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
			r.Fatal(err)
		}
		r.printed = string(output)
		if got := strconv.Itoa(cmd.ProcessState.ExitCode()); got != status {
			r.Fatalf("%sended with status %s, want %s:\n%s", line, got, status, output)
		}
	}
}

func (r *reader) expect(text string) {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(text), `\.\.\.`+"\n", "(?s:.*)")
	if !regexp.MustCompile(pattern).MatchString(filepath.ToSlash(r.printed)) {
		r.Errorf("the guide shows:\n%s\nbut the command printed:\n%s", text, r.printed)
	}
}

// screenshot returns the top of a report as a PNG file.
func screenshot(t *testing.T, report string, height int64) string {
	page := browsertest.New(t)
	page.SetSize(800, height)
	page.OpenHTML(report)
	return string(page.PNG())
}
