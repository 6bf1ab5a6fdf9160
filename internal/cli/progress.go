package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// isTerminal reports whether a reader or a writer is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// A progressBar shows how far one sweep after another has come, on standard
// error, which should be a terminal. The zero value is ready to use.
type progressBar struct{ bar *progressbar.ProgressBar }

// report draws the bar, and erases it when done reaches total. A bar that
// cannot be drawn is no reason to stop the work.
func (p *progressBar) report(done, total int) {
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetWidth(20),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)
	}
	_ = p.bar.Set(done)
	if done >= total {
		p.bar = nil
	}
}

// erase takes the bar off the screen until the next report.
func (p *progressBar) erase() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// linePrinter returns a function that writes each line of status that it is given.
func linePrinter(w io.Writer) func(line string) {
	return func(line string) { fmt.Fprintln(w, line) }
}
