package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/wholefile"
)

// How much is kept between sessions.
const (
	keptCells   = 1000
	maxKeptCell = 64 << 10 // bytes
)

// A history is the cells that have been typed. Its file has one on each line, as a
// Go string. Sessions append to it, so several can run at once.
type history struct {
	cells []string // oldest first
	file  string   // "" if they are not being kept
	warn  func(string)
}

// openHistory returns the history of earlier sessions, if that is wanted and can be had.
func openHistory(keep bool, warn func(string)) *history {
	h := &history{warn: warn}
	if !keep {
		return h
	}
	dir, err := os.UserConfigDir()
	if err == nil {
		err = h.load(filepath.Join(dir, "sharkbook", "history"))
	}
	h.giveUpOn(err)
	return h
}

// giveUpOn stops keeping the history, and says so, if there is an error.
func (h *history) giveUpOn(err error) {
	if err != nil {
		h.file = ""
		h.warn(fmt.Sprintf("this session's history will not be kept: %v", err))
	}
}

// load reads the file, which it makes if need be, and cuts back when it has grown long.
func (h *history) load(file string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	data, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	lines := strings.SplitAfter(string(data), "\n")
	kept := lines[max(0, len(lines)-1-keptCells):]
	for _, line := range kept {
		if cell, err := strconv.Unquote(strings.TrimSpace(line)); err == nil {
			h.cells = append(h.cells, cell)
		}
	}
	if len(lines) > 2*keptCells {
		if err := wholefile.Write(file, []byte(strings.Join(kept, ""))); err != nil {
			return err
		}
	}
	if err := appendPrivately(file, ""); err != nil {
		return err
	}
	h.file = file
	return nil
}

// add notes a cell, unless it is the same as the last.
func (h *history) add(cell string) {
	if len(h.cells) > 0 && h.cells[len(h.cells)-1] == cell {
		return
	}
	h.cells = append(h.cells, cell)
	if h.file != "" && len(cell) <= maxKeptCell {
		h.giveUpOn(appendPrivately(h.file, strconv.Quote(cell)+"\n"))
	}
}

func appendPrivately(file, text string) error {
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	return errors.Join(err, f.Close())
}
