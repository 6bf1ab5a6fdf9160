package solution

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// readCases reads each NAME.in of the folder, with its NAME.out or NAME.ans, in the order of
// their numbers. Unless answers are needed, a case may lack one.
func (o *Options) readCases(needAnswers bool) ([]judge.Case, error) {
	entries, err := os.ReadDir(o.path(o.Cases))
	if err != nil {
		return nil, fmt.Errorf("--cases: %w", err)
	}
	inputs, answers := map[string]string{}, map[string]string{}
	for _, entry := range entries {
		file, extension := filepath.Join(o.Cases, entry.Name()), filepath.Ext(entry.Name())
		switch name := strings.TrimSuffix(entry.Name(), extension); {
		case entry.IsDir() || strings.HasPrefix(entry.Name(), "."):
		case strings.EqualFold(extension, ".in"):
			inputs[name] = file
		case strings.EqualFold(extension, ".out"), strings.EqualFold(extension, ".ans") && answers[name] == "":
			answers[name] = file
		}
	}
	o.follow(filepath.Join(o.Cases, "*.in")) // for a case that is yet to come
	if len(inputs) == 0 {
		return nil, fmt.Errorf("--cases: %s has no file named NAME.in", o.Cases)
	}
	var cases []judge.Case
	for _, name := range slices.SortedFunc(maps.Keys(inputs), compareNames) {
		c := judge.Case{Name: name}
		if c.Input, err = textfile.Read(o.follow(inputs[name]), o.Encoding); err == nil && answers[name] != "" {
			c.Want, err = textfile.Read(o.follow(answers[name]), o.Encoding)
		} else if err == nil && needAnswers {
			err = fmt.Errorf("--cases: %s has no %s.out; write its answer there, or give a solution that knows it with --against", inputs[name], name)
		}
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

var digits = text.LazyRegexp(`[0-9]+`)

// compareNames orders cases as their files are listed, but puts 2 before 10.
func compareNames(a, b string) int {
	a, b = a+".in", b+".in"
	pad := func(number string) string { return fmt.Sprintf("%020s", number) }
	return cmp.Or(cmp.Compare(digits().ReplaceAllStringFunc(a, pad), digits().ReplaceAllStringFunc(b, pad)), cmp.Compare(a, b))
}

// SaveCases writes the cases of a report to the folder that the options name, if any. It
// returns a line that says so, or "".
func (o *Options) SaveCases(r *judge.Report) (notice string, err error) {
	if o.Save == "" || len(r.Cases) == 0 {
		return "", nil
	}
	if err := os.MkdirAll(o.path(o.Save), 0o777); err != nil {
		return "", fmt.Errorf("--save: %w", err)
	}
	cases := r.Cases
	if r.Verdict != judge.AC {
		cases = append(slices.Clip(cases), r.Smallest.Case)
	}
	var last string
	for _, c := range cases {
		if last, err = saveCase(o.path(o.Save), c); err != nil {
			return "", err
		}
	}
	if r.Verdict == judge.AC {
		return o.Lang.Sprintf("Saved the cases in %s", o.Save), nil
	}
	return o.Lang.Sprintf("Saved the cases tried. The one shown is %s", filepath.Join(o.Save, filepath.Base(last))), nil
}

// unsafeInName matches what a notebook's name for a case may hold, and a file's name may not.
var unsafeInName = text.LazyRegexp(`[/\\:*?"<>|\x00-\x1f]|^\.`)

// saveCase writes a case, and returns the path of its input. It replaces no
// file: if the name is taken by another case, it adds a number.
func saveCase(dir string, c judge.Case) (string, error) {
	c.Name = unsafeInName().ReplaceAllString(c.Name, "-")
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
func fits(file, content string) bool {
	if _, err := os.Lstat(file); err != nil {
		return true
	}
	old, err := textfile.Read(file, textfile.Encoding{})
	return err == nil && slices.Equal(strings.Fields(old), strings.Fields(content))
}

func createIfAbsent(file, content string) error {
	if err := wholefile.Create(file, []byte(content)); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
