package cli

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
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

// problemAndFile accepts PROBLEM [FILE] as a command's arguments.
func problemAndFile(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return fmt.Errorf("%s needs a problem: %s", cmd.Name(), catalog.Choices())
	case len(args) > 2:
		return fmt.Errorf("%s takes a problem and one file, and was given %d files", cmd.Name(), len(args)-1)
	}
	return nil
}
