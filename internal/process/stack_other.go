//go:build !linux

package process

import "os/exec"

// StartWithFullStack is [Start]: here, the linker sets the size of a program's stack.
func StartWithFullStack(cmd *exec.Cmd, _ int) (Tree, error) { return Start(cmd) }
