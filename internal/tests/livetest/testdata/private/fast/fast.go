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

// Letters returns the size of all the files in the folder "words".
func Letters() (n int) {
	entries, _ := os.ReadDir("words")
	for _, entry := range entries {
		n += Size("words/" + entry.Name())
	}
	return n
}

// Settings is the size of a file that is read as the package is initialised.
var Settings = Size("settings.txt")
