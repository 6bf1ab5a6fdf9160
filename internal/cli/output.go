package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
)

// backupHelp ends the help of each command that has -o.
const backupHelp = "If OUT holds something that cannot be made again, that is kept in OUT.bak."

// writeOutput writes a file that -o asks for. If that takes a backup, it says
// where the old content is.
func writeOutput(name string, data []byte, origin wholefile.Origin, stderr io.Writer) error {
	if err := makeFolderFor(name); err != nil {
		return err
	}
	backup, err := origin.Write(name, data)
	reportBackup(stderr, name, backup)
	return err
}

// originOf describes the named file, made from the input's notebook with or without outputs.
func originOf(name, input string, n *document.Notebook, hasOutputs bool) wholefile.Origin {
	origin := wholefile.Origin{Notebook: input, Unfinished: n.Unfinished()}
	switch form, _ := document.FormOf(name); {
	case hasOutputs && form == document.IPYNB:
		origin.Kind = wholefile.SavedOutputs
	case hasOutputs:
		origin.Kind = wholefile.Rendering
	}
	return origin
}

// reportBackup says where the old content of a file is, if a backup was made.
func reportBackup(stderr io.Writer, name, backup string) {
	if backup != "" {
		fmt.Fprintln(stderr, "sharkbook:", wholefile.BackupNotice(name, backup))
	}
}

// checkOutput refuses an output that is the input, or that cannot be a file.
func checkOutput(name, input string) error {
	existing, err := os.Stat(name)
	if err != nil {
		// new/../note.md names note.md as soon as the folder is made.
		existing, err = os.Stat(filepath.Clean(name))
	}
	if source, _ := os.Stat(input); err == nil && os.SameFile(existing, source) {
		return usagef("%s is the input, and would be lost; choose another name", name)
	}
	if err == nil && existing.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", name)
	}
	for dir := filepath.Dir(name); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return fmt.Errorf("cannot write %s: %s is not a folder", name, dir)
		}
	}
	return nil
}

// makeFolderFor makes the folder that is to hold a file, if it is missing.
func makeFolderFor(name string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}
