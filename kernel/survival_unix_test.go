//go:build unix

package kernel_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func (n notebook) workerID() int {
	n.t.Helper()
	var pid int
	got := n.transcript(n.t.Context(), source("os.Getpid()"))
	if _, err := fmt.Sscanf(got, "<result: %d>", &pid); err != nil || pid <= 0 {
		n.t.Fatalf("no process id in %q", got)
	}
	return pid
}

func signal(t *testing.T, pid int, sig syscall.Signal) {
	t.Helper()
	testenv.Must(t, syscall.Kill(pid, sig))
}

func TestKillBetweenCellsIsExplained(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	signal(t, n.workerID(), syscall.SIGKILL)
	n.expect(source("1 + 1"), "Before this cell", "it was killed", "were lost", "<result: 2>")

	// Completion may be the first to notice, and must not swallow the news.
	signal(t, n.workerID(), syscall.SIGKILL)
	if _, err := n.Complete(t.Context(), "fmt.Pr", 6); err != nil {
		t.Error(err)
	}
	n.expect(source("1 + 1"), "it was killed", "were lost", "<result: 2>")

	// So may a cell that the user never sees.
	signal(t, n.workerID(), syscall.SIGKILL)
	n.expect(kernel.Cell{Source: "1", Silent: true})
	n.expect(source("1 + 1"), "it was killed", "were lost", "<result: 2>")
}

func TestWorkerThatIgnoresAnInterruptIsReplaced(t *testing.T) {
	t.Parallel()
	n := openNotebook(t, kernel.Options{})
	pid := n.workerID()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	err := n.Execute(ctx, source("fmt.Println(1)\nfor {}"), func(display.Output) {
		signal(t, pid, syscall.SIGSTOP)
		interrupt()
	})
	if !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "did not stop") || !strings.Contains(err.Error(), "were lost") {
		t.Errorf("got %v", err)
	}
	if n.workerID() == pid {
		t.Error("the worker is the same")
	}
}

func TestStrayWritesArePassedOn(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	for device, want := range map[string]string{"/dev/fd/1": "상어", "/dev/fd/2": "<stderr 상어>"} {
		got := n.transcript(t.Context(), source("os.WriteFile(`"+device+"`, []byte(`상어`), 0)"))
		if got != want {
			t.Errorf("%s: got %q, want %q", device, got, want)
		}
	}
}

func TestNoWorkerOutlivesItsParent(t *testing.T) {
	const role = "TEST_AS_PARENT"
	if os.Getenv(role) != "" {
		n := openNotebook(t, kernel.Options{})
		_ = n.Execute(t.Context(), source("fmt.Println(1)\nfor {}"), func(display.Output) {
			signal(t, os.Getpid(), syscall.SIGKILL)
		})
		return
	}
	t.Parallel()
	// The parent and its worker hold one end of a pipe, which ends when both have.
	r, w, err := os.Pipe()
	testenv.Must(t, err)
	defer r.Close()
	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), role+"=1")
	parent.ExtraFiles = []*os.File{6: w} // clear of the worker's channel
	err = parent.Run()
	w.Close()
	if err == nil || err.Error() != "signal: killed" {
		t.Fatalf("the parent ended with %v", err)
	}
	_ = r.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(r); err != nil {
		t.Errorf("the worker lives on: %v", err)
	}
}
