package shim

import (
	"bytes"
	"errors"
	"os/exec"
)

// execAdapters kill a program if the cell that waits for it is stopped.
func (s *Set) execAdapters() adapterTable {
	return adapterTable{
		"(*os/exec.Cmd).Wait":           s.waitCommand,
		"(*os/exec.Cmd).Run":            s.runCommand,
		"(*os/exec.Cmd).Output":         s.commandOutput,
		"(*os/exec.Cmd).CombinedOutput": s.combinedOutput,
	}
}

func (s *Set) waitCommand(cmd *exec.Cmd) error {
	if cmd.Process == nil {
		return cmd.Wait() // its error
	}
	return s.abortable(cmd.Wait, cmd.Process.Kill)
}

func (s *Set) runCommand(cmd *exec.Cmd) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	return s.waitCommand(cmd)
}

func (s *Set) commandOutput(cmd *exec.Cmd) ([]byte, error) {
	if cmd.Stdout != nil {
		return cmd.Output() // its error
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdout = &stdout
	if cmd.Stderr == nil {
		cmd.Stderr = &stderr
	}
	err := s.runCommand(cmd)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		exit.Stderr = stderr.Bytes()
	}
	return stdout.Bytes(), err
}

func (s *Set) combinedOutput(cmd *exec.Cmd) ([]byte, error) {
	if cmd.Stdout != nil || cmd.Stderr != nil {
		return cmd.CombinedOutput() // its error
	}
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	err := s.runCommand(cmd)
	return output.Bytes(), err
}
