//go:build !js

package worker

func (s *server) workInProcess() { s.work(nil) }
