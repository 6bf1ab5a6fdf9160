package main

const n = 200

type cell struct{ row, col int }

var (
	rowStep = []int{-1, 0, 0, 1}
	colStep = []int{0, -1, 1, 0}
)

func inside(row, col int) bool { return row >= 0 && row < n && col >= 0 && col < n }

func main() {
	grid, distance := make([][]int, n), make([][]int, n)
	for row := range grid {
		grid[row], distance[row] = make([]int, n), make([]int, n)
		for col := range grid[row] {
			distance[row][col] = -1
			if row%4 == 1 && col%5 != 0 {
				grid[row][col] = 1
			}
		}
	}
	distance[0][0] = 0
	queue := []cell{{0, 0}}
	for len(queue) > 0 {
		at := queue[0]
		queue = queue[1:]
		for d := 0; d < 4; d++ {
			row, col := at.row+rowStep[d], at.col+colStep[d]
			if !inside(row, col) || grid[row][col] == 1 || distance[row][col] >= 0 {
				continue
			}
			distance[row][col] = distance[at.row][at.col] + 1
			queue = append(queue, cell{row, col})
		}
	}
	println(distance[n-1][n-1])
}
