// Package native makes a system call that a browser lacks.
package native

import "syscall"

// Group returns the process's group.
func Group() int { return syscall.Getpgrp() }
