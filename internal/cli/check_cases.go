package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// readCases reads each NAME.in of a folder, with its NAME.out if there is one.
func readCases(dir string, encoding textfile.Encoding) ([]judge.Case, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("--cases: %w", err)
	}
	var cases []judge.Case
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), ".in")
		if !ok || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		input, err := textfile.Read(filepath.Join(dir, name+".in"), encoding)
		if err != nil {
			return nil, err
		}
		want, err := textfile.Read(filepath.Join(dir, name+".out"), encoding)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		cases = append(cases, judge.Case{Name: name, Input: input, Want: strings.TrimSpace(want)})
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("--cases: %s has no file named NAME.in", dir)
	}
	return cases, nil
}

// saveCases writes the cases of a report to a folder, and says so.
func saveCases(dir string, r *judge.Report, lang i18n.Lang, stderr io.Writer) error {
	if len(r.Cases) == 0 {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("--save: %w", err)
	}
	cases := r.Cases
	if r.Smallest != r.First {
		cases = append(slices.Clip(cases), r.Smallest.Case)
	}
	var last string
	for _, c := range cases {
		var err error
		if last, err = saveCase(dir, c); err != nil {
			return err
		}
	}
	if r.Verdict == judge.AC {
		fmt.Fprintln(stderr, lang.Sprintf("Saved the cases in %s", dir))
	} else {
		fmt.Fprintln(stderr, lang.Sprintf("Saved the cases tried. The one shown is %s", last))
	}
	return nil
}

// saveCase writes a case, and returns the path of its input. It replaces no
// file: if the name is taken by another case, it adds a number.
func saveCase(dir string, c judge.Case) (string, error) {
	for n := 1; ; n++ {
		name := c.Name
		if n > 1 {
			name = fmt.Sprint(c.Name, ".", n)
		}
		in, out := filepath.Join(dir, name+".in"), filepath.Join(dir, name+".out")
		if fits(in, c.Input) && fits(out, c.Want) {
			return in, cmp.Or(createIfAbsent(in, c.Input), createIfAbsent(out, c.Want+"\n"))
		}
	}
}

// fits reports whether a file is absent, or has the text but for its spacing.
func fits(file, text string) bool {
	if _, err := os.Lstat(file); err != nil {
		return true
	}
	old, err := textfile.Read(file, textfile.Encoding{})
	return err == nil && slices.Equal(strings.Fields(old), strings.Fields(text))
}

func createIfAbsent(file, text string) error {
	if err := wholefile.Create(file, []byte(text)); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
