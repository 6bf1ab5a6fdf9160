package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// A folderList is the value of --allow-folder.
type folderList []string

func (l *folderList) register(cmd *cobra.Command) {
	cmd.Flags().Var(l, "allow-folder", "take linked files from `DIR` too, besides the notebook's own folder; repeatable")
}

func (l *folderList) Set(dir string) error {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return errors.New("there is no such folder")
	}
	*l = append(*l, dir)
	return nil
}

func (l *folderList) String() string { return strings.Join(*l, ", ") }
func (*folderList) Type() string     { return "folder" }

// noteTaken adds to a list, once, the line that says where a local file went.
func noteTaken(list []string, path, copyName, output string) []string {
	line := fmt.Sprintf("Copied %s to %s", path, copyName)
	if copyName == "" {
		line = fmt.Sprintf("Embedded %s in %s", path, output)
	}
	if slices.Contains(list, line) {
		return list
	}
	return append(list, line)
}
