//go:build sharkbook_without_gonum

package worker

// No cell can make a matrix in this build.

func addressMatrix(v any) any { return v }

func isMatrix(any) bool { return false }

func matrixText(any) string { return "" }
