//go:build unix

package process

import (
	"context"
	"io"
	"os"
	"os/exec"
)

// watchdog starts a shell, $0, on a line, $1, and kills its process group once
// descriptor 3 is closed: by RunShell, or by the system when this process dies.
const watchdog = `(read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$0" -c "$1" 3<&-`

// RunShell runs a line with bash, or with sh if there is none. What the line leaves
// in the background ends with it.
func RunShell(ctx context.Context, line string, stdout, stderr io.Writer) error {
	shell, err := exec.LookPath("bash")
	if err != nil {
		shell = "/bin/sh"
	}
	r, w, err := os.Pipe()
	if err != nil {
		return err
	}
	defer r.Close()
	defer w.Close()
	cmd := exec.Command("/bin/sh", "-c", watchdog, shell, line)
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = stdout, stderr, []*os.File{r}
	return Run(ctx, cmd)
}
