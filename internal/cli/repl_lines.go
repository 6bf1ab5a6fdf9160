package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

// maxCellSize bounds the memory for reading a cell. The kernel takes much less, and states its limit.
const maxCellSize = 16 << 20

// longCell is the count of lines past which a cell is not parsed again after each,
// which would take quadratic time, but only after one that looks like its end.
const longCell = 500

// looksLikeAnEnd reports whether a line is empty, or closes something as gofmt would.
func looksLikeAnEnd(line string) bool {
	return line == "" || strings.ContainsAny(line[:1], ")]}") || strings.Contains(line, "`")
}

// A cellReader cuts lines into cells, with no editing: for a pipe, or for a
// terminal that cannot be drawn on.
type cellReader struct {
	lines *bufio.Scanner
	// screen, prompts and interrupts are set for a terminal.
	screen     io.Writer
	prompts    func() (first, later string)
	interrupts <-chan os.Signal
	// firstLine is where the latest cell started, and lastLine where it ended.
	firstLine, lastLine int
}

func newCellReader(r io.Reader) *cellReader {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxCellSize)
	return &cellReader{lines: lines, screen: io.Discard, prompts: func() (_, _ string) { return "", "" }}
}

// read returns the next cell, or io.EOF. The last may be unfinished.
func (c *cellReader) read() (string, error) {
	var cell strings.Builder
	firstPrompt, laterPrompt := c.prompts()
	fmt.Fprint(c.screen, firstPrompt)
	for c.lines.Scan() {
		c.lastLine++
		line, err := textfile.Decode(stdinName, c.lines.Text(), textfile.Encoding{})
		if err != nil {
			return "", fmt.Errorf("%s:%d: the line is not UTF-8", stdinName, c.lastLine)
		}
		if received(c.interrupts) { // The terminal has dropped the line before this one.
			cell.Reset()
		}
		if cell.Len() == 0 && strings.TrimSpace(line) == "" {
			fmt.Fprint(c.screen, firstPrompt)
			continue
		}
		if cell.Len() == 0 {
			c.firstLine = c.lastLine
		}
		if cell.WriteString(line); cell.Len() > maxCellSize {
			return "", c.tooLarge(c.firstLine)
		}
		if (c.lastLine-c.firstLine < longCell || looksLikeAnEnd(line)) && isFinished(cell.String()) {
			return cell.String(), nil
		}
		cell.WriteString("\n")
		fmt.Fprint(c.screen, laterPrompt)
	}
	fmt.Fprintln(c.screen)
	switch err := c.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", c.tooLarge(c.lastLine + 1)
	case err != nil:
		return "", err
	case cell.Len() > 0:
		return cell.String(), nil
	}
	return "", io.EOF
}

func (*cellReader) tooLarge(line int) error {
	return fmt.Errorf("%s:%d: the cell is too large; read large data from a file", stdinName, line)
}
