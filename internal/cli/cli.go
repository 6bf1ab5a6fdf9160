// Package cli is the sharkbook command line. Each command has a file.
package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// A usageError is a fault in the command line rather than in the work.
type usageError struct{ error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// errReported fails a command that has already said why.
var errReported = errors.New("already reported")

// Main runs the command that os.Args names and returns its exit status.
func Main() int {
	err := newRoot().Execute()
	if err == nil {
		return exitDone
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "sharkbook:", err)
	}
	if errors.As(err, &usageError{}) {
		return exitUsage
	}
	return exitFailed
}

func newRoot() *cobra.Command {
	root := &cobra.Command{Use: "sharkbook", SilenceErrors: true, SilenceUsage: true}
	root.AddCommand()
	return root
}
