package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/notebooks/problems"
)

// A newRequest is what the command new is asked to write.
type newRequest struct {
	problem, file, solution string // each may be ""
	blankProblem            bool
	lang                    i18n.Lang
}

func newNew() *cobra.Command {
	var r newRequest
	cmd := &cobra.Command{
		Use:   "new [PROBLEM] [FILE]",
		Short: "Start a write-up that runs as it is",
		Long: `Write a notebook to start from. For a problem that "sharkbook problems" lists,
it is that problem's. For any other number or name, or none, it is a blank
write-up. PROBLEM may also be a notebook that defines one, if FILE follows.

FILE may end in .md, .go or .ipynb, and is named after the problem unless given.
An existing file is never overwritten.

With --solution, the write-up quotes and checks that file. With --problem, the
notebook defines a judge.Problem, for "sharkbook check".`,
		Example: `  sharkbook new 16236
  sharkbook new wizard-shark post.ipynb
  sharkbook new 1260 post.md --solution main.cpp
  sharkbook new --problem peaks.md`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := r.readArgs(args); err != nil {
				return err
			}
			starter, err := r.starter()
			if err != nil {
				return err
			}
			if err := writeStarter(starter, r.file); err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), r.lang.Sprintf("Wrote %s. See it as you edit with: sharkbook preview %[1]s", r.file))
			return nil
		},
	}
	cmd.Flags().StringVar(&r.solution, "solution", "", "start from the solution in `FILE` ("+solution.Extensions()+")")
	cmd.Flags().BoolVar(&r.blankProblem, "problem", false, "start a notebook that defines a problem")
	registerLang(cmd, &r.lang, "write the starter")
	return cmd
}

var notInFileName = text.LazyRegexp(`[^\pL\pN]+`)

func (r *newRequest) readArgs(args []string) error {
	if n := len(args) - 1; n >= 0 && r.solution == "" && isOnlyASolution(args[n]) {
		r.solution, args = args[n], args[:n]
	}
	switch {
	case len(args) > 2:
		return usagef("new takes a problem and one file, and was given %d files", len(args)-1)
	case len(args) == 2:
		r.problem, r.file = args[0], args[1]
	case len(args) == 1 && fileExtension().MatchString(args[0]):
		r.file = args[0]
	case len(args) == 1:
		r.problem = args[0]
	}
	name := strings.Trim(strings.ToLower(notInFileName().ReplaceAllString(r.problem, "-")), "-")
	listed, isListed := problems.Find(r.problem)
	switch {
	case r.blankProblem && (isListed || isNotebook(r.problem)):
		return usagef("%s is a problem already; leave out --problem to write about it", r.problem)
	case isListed:
		name = listed.Name
	case name == "" && r.blankProblem:
		name = "problem"
	}
	r.file = cmp.Or(r.file, cmp.Or(name, "write-up")+".md")
	return nil
}

var fileExtension = text.LazyRegexp(`\.[A-Za-z]+$`)

// starter returns the Markdown of the notebook.
func (r *newRequest) starter() (string, error) {
	listed, isListed := problems.Find(r.problem)
	starter, checked := listed.Notebook(r.lang), listed.Number
	title := strings.Join(strings.Fields(r.problem), " ")
	if _, err := strconv.Atoi(title); err == nil {
		title = r.lang.Sprintf("Problem %s", title)
	}
	switch {
	case isListed:
	case r.blankProblem:
		starter, checked = problems.Blank(problems.BlankProblem, r.lang, title), problems.BlankVariable
	case isNotebook(r.problem):
		if _, err := os.Stat(r.problem); err != nil {
			return "", err
		}
		word, err := wordFor(r.problem, r.file)
		if err != nil {
			return "", err
		}
		title = strings.TrimSuffix(filepath.Base(r.problem), filepath.Ext(r.problem))
		starter, checked = problems.BlankAbout(word, r.lang, title), word
	default:
		starter, checked = problems.Blank(problems.BlankWriteUp, r.lang, title), problems.BlankVariable
	}
	if r.solution == "" {
		return starter, nil
	}
	return r.withSolution(starter, checked)
}

// isOnlyASolution reports whether a file is in a language that no notebook is saved in.
func isOnlyASolution(file string) bool {
	language, ok := solution.LanguageOf(file)
	return ok && language != solution.Go
}

// withSolution returns a starter whose last section quotes the solution's file, and checks it against a problem.
func (r *newRequest) withSolution(starter, checked string) (string, error) {
	if _, ok := solution.LanguageOf(r.solution); !ok {
		return "", usagef("--solution takes a file that check can build (%s), not %s", solution.Extensions(), r.solution)
	}
	if _, err := solution.ReadFile(r.solution, textfile.Encoding{}); err != nil {
		return "", err
	}
	word, err := wordFor(r.solution, r.file)
	if err != nil {
		return "", err
	}
	how := r.lang.Text("It is judged on the samples, on edge cases and on random boards.")
	if _, isListed := problems.Find(r.problem); !isListed {
		how = r.lang.Text("It is judged on the problem's inputs.")
	}
	heading := r.lang.Text(problem.SolutionHeading)
	starter, _, _ = strings.Cut(starter, heading+"\n")
	return starter + heading + fmt.Sprintf(solutionSection,
		word, r.lang.Text("To quote one function, put its name after the file's."), how, checked,
		r.lang.Text("Add --expect AC to that line, and a wrong solution stops the run.")), nil
}

// wordFor returns the word by which a notebook's magic names a file: its path from the notebook's folder.
func wordFor(file, notebook string) (string, error) {
	path, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	// On another drive of Windows, there is no relative path.
	if dir, err := filepath.Abs(filepath.Dir(notebook)); err == nil {
		if relative, err := filepath.Rel(dir, path); err == nil {
			path = relative
		}
	}
	return magicWord(filepath.ToSlash(path))
}

// solutionSection keeps its advice to the author, like its magics, out of a report or a post.
const solutionSection = "\n\n```go tags=[\"remove-input\"]\n%%show %s\n// %s\n```\n\n%s\n\n" +
	"```go tags=[\"remove-input\"]\n%%check %s %[1]s\n// %[5]s\n```\n"

// magicWord writes a path as one word of a magic's line.
func magicWord(path string) (string, error) {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	switch {
	case strings.ContainsAny(path, "\"\r\n"):
		return "", usagef("a notebook cannot name the file %q; rename it", path)
	case strings.ContainsFunc(path, unicode.IsSpace) || strings.Contains(path, "'"):
		return `"` + path + `"`, nil
	}
	return path, nil
}

func writeStarter(starter, file string) error {
	form, err := document.FormOf(file)
	if err != nil {
		return usageError{err}
	}
	notebook, err := document.Parse("starter.md", []byte(starter))
	if err != nil {
		return err
	}
	data, err := document.Encode(notebook, form)
	if err != nil {
		return err
	}
	if err := makeFolderFor(file); err != nil {
		return err
	}
	if err = wholefile.Create(file, data); errors.Is(err, fs.ErrExist) && filepath.Ext(file) == ".go" {
		return fmt.Errorf("%s already exists; give another name, or, if it is your solution, put --solution before it", file)
	} else if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; give another name", file)
	}
	return err
}
