//go:build !linux

package solution

import (
	"context"
	"os/exec"
)

// exactPeak is needed only on Linux: elsewhere, a run's [Usage] is exact.
func exactPeak(context.Context, *exec.Cmd) int64 { return 0 }
