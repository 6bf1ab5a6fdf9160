// Package fast is a local package in pure Go.
package fast

// Double returns twice a number.
func Double(n int) int { return 2 * n } // SECRET of a comment
