package worker

// A browser has no processes, so none of these is ever called.

import (
	"errors"
	"os"
	"os/exec"
)

func passFiles(_ *exec.Cmd, _, _ *os.File) (inFD, outFD uintptr, err error) {
	return 0, 0, errors.ErrUnsupported
}

func inherit(uintptr) *os.File { return nil }

func executable() (string, error) { return "", errors.ErrUnsupported }

func setDescriptor0(_, _ *os.File) {}

func hasInput(*os.File) bool { return false }
