// Package speed holds only tests and benchmarks, of how fast a cell's own code runs.
//
// The programs in testdata are ordinary Go, each with its output and a port to Python.
// Those in testdata/more cover other kinds of code, and have no port.
//
// The benchmarks time whole processes, and run on Linux:
//
//	go test ./kernel/internal/tests/speed -run '^$' -bench . -benchtime 5x
//
// BenchmarkPrograms compares with the Go compiler and with CPython. BenchmarkOverhead
// compares with the last release, which it builds from the repository's history.
package speed
