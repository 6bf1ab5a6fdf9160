package cli

import (
	"context"
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// A keyboard is standard input for one cell. A read ends with the cell, or it
// would take the keys that are meant for the next prompt.
type keyboard struct{ cell context.Context }

func (k keyboard) Read(p []byte) (int, error) {
	if k.cell.Err() != nil {
		return 0, io.EOF
	}
	defer context.AfterFunc(k.cell, func() { _ = windows.CancelIoEx(windows.Stdin, nil) })()
	return os.Stdin.Read(p)
}

// enableDrawing asks the console to obey escape sequences, and reports whether it will.
func enableDrawing() bool {
	var mode uint32
	return windows.GetConsoleMode(windows.Stdout, &mode) == nil &&
		windows.SetConsoleMode(windows.Stdout, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
