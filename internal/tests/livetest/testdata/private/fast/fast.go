// Package fast is a local package in pure Go.
package fast

import "os"

// Double returns twice a number.
func Double(n int) int { return 2 * n } // SECRET of a comment

// Size returns that of a file, or 0.
func Size(name string) int {
	data, _ := os.ReadFile(name)
	return len(data)
}
