// Package simtest holds what the tests of the simulations and of tables share, their
// benchmarks, and in baselines the C++ and Polars programs that those are measured beside.
//
//	go test ./internal/tests/simtest -bench . -benchtime 5x
//
// Each iteration measures both sides in turn, and the best time of each is
// reported, so that a busy moment on the machine favours neither.
package simtest
