//go:build !js

package worker

func (s *server) workInProcess() { s.work(nil) }

// keepProcess does nothing, since the program may have other uses for its folder and environment.
func keepProcess() (undo func()) { return func() {} }
