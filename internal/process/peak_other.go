//go:build !linux

package process

import (
	"context"
	"os/exec"
)

// ExactPeak is needed only on Linux: elsewhere, a run's [Usage] is exact.
func ExactPeak(context.Context, *exec.Cmd, int) int64 { return 0 }
