package cli

import (
	"errors"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

// A decimal is a flag that takes a whole number. The usual integer flag reads
// 0100, as seq -w prints it, as 64.
type decimal int

func (d *decimal) String() string { return strconv.Itoa(int(*d)) }

func (*decimal) Type() string { return "int" }

func (d *decimal) Set(text string) error {
	n, err := strconv.Atoi(text)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return errors.New("the number is too large")
	case err != nil:
		return errors.New("want a whole number, in digits")
	}
	*d = decimal(n)
	return nil
}

// A timeLimit is a flag that takes a duration, or a bare number of seconds.
type timeLimit time.Duration

func (l *timeLimit) String() string {
	if *l == 0 {
		return "0" // which the help knows for no default
	}
	return time.Duration(*l).String()
}

func (*timeLimit) Type() string { return "duration" }

func (l *timeLimit) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return errors.New("want a time such as 2s, 500ms or 10m")
	}
	*l = timeLimit(d)
	return nil
}

// pageFlags are the flags of the commands that make a report.
type pageFlags struct {
	embed, noInput bool
	folders        []string
}

func (f *pageFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.embed, "embed-resources", false, "put ECharts (1 MB) in the report, so that charts are live offline")
	cmd.Flags().BoolVar(&f.noInput, "no-input", false, "leave the code of every cell out of a report or a post")
	cmd.Flags().Func("allow-folder", "take linked files from `DIR` too, besides the notebook's own folder; repeatable", func(dir string) error {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return errors.New("there is no such folder")
		}
		f.folders = append(f.folders, dir)
		return nil
	})
}

// registerLang adds the flag --lang, which leaves lang alone unless it is given.
func registerLang(cmd *cobra.Command, lang *i18n.Lang, usage string) {
	cmd.Flags().Func("lang", usage+" in `LANG`: en or ko", func(name string) (err error) {
		*lang, err = i18n.Parse(name)
		return err
	})
}

// registerEncoding adds the flag --encoding.
func registerEncoding(cmd *cobra.Command, encoding *textfile.Encoding) {
	cmd.Flags().Func("encoding", "read files that are not UTF-8 as `NAME`, such as cp949 (default: detect it)", func(name string) (err error) {
		*encoding, err = textfile.ParseEncoding(name)
		return err
	})
}

// offerEncoding adds the flag --encoding to an error that it could mend.
func offerEncoding(err error) error { return textfile.Advise(err, "--encoding cp949") }
