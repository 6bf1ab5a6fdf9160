package jupyter

import (
	"context"
	"os"
	"strconv"
	"syscall"
)

// watchParent calls stop if Jupyter started this process and then dies.
func watchParent(ctx context.Context, stop func()) {
	// On Windows the variable holds a handle, despite its name.
	handle, err := strconv.ParseUint(os.Getenv("JPY_PARENT_PID"), 10, 64)
	for err == nil && ctx.Err() == nil {
		const milliseconds = 1000
		var event uint32
		event, err = syscall.WaitForSingleObject(syscall.Handle(handle), milliseconds)
		if event == syscall.WAIT_OBJECT_0 {
			stop()
		}
	}
}
