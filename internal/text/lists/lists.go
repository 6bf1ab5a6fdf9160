// Package lists makes one list of another, or a text of it, which package slices does not.
package lists

import (
	"iter"
	"strings"
)

// Map returns what f makes of each item, in order. The result is never nil.
func Map[T, R any](items []T, f func(T) R) []R {
	return Of(len(items), func(i int) R { return f(items[i]) })
}

// Of returns what f makes of each number from 0 to n-1, in order. The result is never nil.
func Of[R any](n int, f func(i int) R) []R {
	results := make([]R, n)
	for i := range results {
		results[i] = f(i)
	}
	return results
}

// Join returns the texts that f makes of the items, with a separator between them.
func Join[T any](items []T, separator string, f func(T) string) string {
	return strings.Join(Map(items, f), separator)
}

// Find returns the first item that passes a test, or else the zero value.
func Find[T any](items []T, test func(T) bool) (none T) {
	for _, item := range items {
		if test(item) {
			return item
		}
	}
	return none
}

// Indexes returns the numbers from 0 to n-1.
func Indexes(n int) []int { return Of(n, func(i int) int { return i }) }

// Where returns the numbers from 0 to n-1 that pass a test, or nil if none does.
func Where(n int, test func(i int) bool) (passing []int) {
	for i := range n {
		if test(i) {
			passing = append(passing, i)
		}
	}
	return passing
}

// Any is [slices.ContainsFunc] for a sequence.
func Any[T any](items iter.Seq[T], test func(T) bool) bool {
	for item := range items {
		if test(item) {
			return true
		}
	}
	return false
}
