//go:build unix

package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// A keyboard is standard input for one cell. A read ends with the cell, or it
// would take the keys that are meant for the next prompt.
type keyboard struct{ cell context.Context }

func (k keyboard) Read(p []byte) (int, error) {
	for k.cell.Err() == nil {
		// On macOS, poll does not work for a terminal.
		var stdin unix.FdSet
		stdin.Set(unix.Stdin)
		ready, err := unix.Select(unix.Stdin+1, &stdin, nil, nil, new(unix.NsecToTimeval(int64(100*time.Millisecond))))
		if err != nil && !errors.Is(err, unix.EINTR) {
			return 0, err
		}
		if ready > 0 && k.cell.Err() == nil {
			return os.Stdin.Read(p)
		}
	}
	return 0, io.EOF
}

// enableDrawing reports whether the terminal obeys escape sequences.
func enableDrawing() bool { return os.Getenv("TERM") != "dumb" }
