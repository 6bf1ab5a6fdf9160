// Package simbench holds the benchmarks of the simulations and of tables, and in
// baselines the C++ and Polars programs that they are measured beside.
// It has no other code.
//
//	go test ./internal/tests/simbench -bench . -benchtime 5x
//
// Each iteration measures both sides in turn, and the best time of each is
// reported, so that a busy moment on the machine favours neither.
package simbench
