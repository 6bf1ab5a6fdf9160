package main

const n = 60

var seen [n][n]bool

func fill(row, col int) int {
	if row < 0 || row >= n || col < 0 || col >= n || seen[row][col] {
		return 0
	}
	seen[row][col] = true
	return 1 + fill(row-1, col) + fill(row+1, col) + fill(row, col-1) + fill(row, col+1)
}

func main() {
	total := 0
	for i := 0; i < 8; i++ {
		for row := 0; row < n; row++ {
			for col := 0; col < n; col++ {
				seen[row][col] = false
			}
		}
		total += fill(0, 0)
	}
	println(total)
}
