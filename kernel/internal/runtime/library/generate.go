package library

// The generator is a program of its own that does not import this package, so
// it runs even when the tables here no longer compile.

//go:generate go run ./gen
