//go:build unix

package jupyter

import (
	"context"
	"os"
	"strconv"
	"time"
)

// watchParent calls stop if Jupyter started this process and then dies.
func watchParent(ctx context.Context, stop func()) {
	parent := os.Getppid()
	if os.Getenv("JPY_PARENT_PID") != strconv.Itoa(parent) {
		return
	}
	for os.Getppid() == parent {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
	stop()
}
