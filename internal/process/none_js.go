package process

// A browser has no processes. This file lets the packages that can start one be built for it.

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"
)

var errNoProcess = errors.New("a browser cannot run a program")

// A Tree is never made here.
type Tree struct{}

// Start always fails.
func Start(*exec.Cmd) (Tree, error) { return Tree{}, errNoProcess }

// RunShell always fails.
func RunShell(context.Context, string, io.Writer, io.Writer) error { return errNoProcess }

// Kill does nothing.
func (Tree) Kill() {}

// Close does nothing.
func (Tree) Close() {}

func (Tree) release() {}

// KillOwnTree does nothing.
func KillOwnTree() {}

// Usage returns none.
func (Tree) Usage(*os.ProcessState) Usage { return Usage{} }

// SampleInterval is how often [Tree.Sample] can be afforded.
const SampleInterval = time.Second

// Sample returns none.
func (Tree) Sample() Usage { return Usage{} }
