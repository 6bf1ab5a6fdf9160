package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
)

func newNew() *cobra.Command {
	var solutionFile string
	var lang i18n.Lang
	cmd := &cobra.Command{
		Use:   "new PROBLEM [FILE]",
		Short: "Start a write-up that runs as it is",
		Long: `Write a starter notebook for PROBLEM: ` + catalog.Choices() + `.
FILE may end in .md, .go or .ipynb, and is ` + catalog.Join(" or ", starterFile) + `
unless given. An existing file is never overwritten.

With --solution, the write-up quotes and checks that file.`,
		Example: `  sharkbook new 16236
  sharkbook new wizard-shark post.ipynb
  sharkbook new 23290 post.md --solution main.cpp`,
		Args: problemAndFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := findProblem(args[0])
			if err != nil {
				return err
			}
			file := starterFile(p)
			if len(args) == 2 && solutionFile == "" && isOnlyASolution(args[1]) {
				solutionFile = args[1]
			} else if len(args) == 2 {
				file = args[1]
			}
			starter := p.StarterIn(lang)
			if solutionFile != "" {
				if starter, err = withSolution(p, lang, starter, solutionFile, file); err != nil {
					return err
				}
			}
			if err := writeStarter(p, starter, file); err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), lang.Sprintf("Wrote %s. See it as you edit with: sharkbook preview %[1]s", file))
			return nil
		},
	}
	cmd.Flags().StringVar(&solutionFile, "solution", "", "start from the solution in `FILE` ("+solution.Extensions()+")")
	registerLang(cmd, &lang, "write the starter")
	return cmd
}

// isOnlyASolution reports whether a file is in a language that no notebook is saved in.
func isOnlyASolution(file string) bool {
	language, ok := solution.LanguageOf(file)
	return ok && language != solution.Go
}

// withSolution returns a starter whose last section quotes and checks a solution's
// file, by its path from the notebook's folder.
func withSolution(p *problem.Problem, lang i18n.Lang, starter, file, notebook string) (string, error) {
	if _, ok := solution.LanguageOf(file); !ok {
		return "", usagef("--solution takes a file that check can build (%s), not %s", solution.Extensions(), file)
	}
	if _, err := solution.ReadFile(file, textfile.Encoding{}); err != nil {
		return "", err
	}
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
	word, err := magicWord(filepath.ToSlash(path))
	if err != nil {
		return "", err
	}
	heading := lang.Text(problem.SolutionHeading)
	starter, _, _ = strings.Cut(starter, heading+"\n")
	return starter + heading + fmt.Sprintf(solutionSection,
		word, lang.Text("To quote one function, put its name after the file's."),
		lang.Text("It is judged on the samples, on edge cases and on random boards."), p.Number,
		lang.Text("Add --expect AC to that line, and a wrong solution stops the run.")), nil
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

func starterFile(p *problem.Problem) string { return p.Name + ".md" }

func writeStarter(p *problem.Problem, starter, file string) error {
	form, err := document.FormOf(file)
	if err != nil {
		return usageError{err}
	}
	notebook, err := document.Parse(starterFile(p), []byte(starter))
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
