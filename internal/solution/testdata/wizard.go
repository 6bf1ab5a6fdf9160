package main

import "fmt"

type fish struct{ r, c, d int8 }

var (
	fr, fc = [8]int8{0, -1, -1, -1, 0, 1, 1, 1}, [8]int8{-1, -1, 0, 1, 1, 1, 0, -1}
	sr, sc = [4]int8{-1, 0, 1, 0}, [4]int8{0, -1, 0, 1}

	count, smell, visits [4][4]int32
	most                 int32
	path, best           [][2]int8
)

func inside(r, c int8) bool { return r >= 0 && r < 4 && c >= 0 && c < 4 }

func search(r, c int8, catch int32) {
	if len(path) == 3 {
		if catch > most {
			most, best = catch, append([][2]int8{}, path...)
		}
		return
	}
	for k := range 4 {
		r, c := r+sr[k], c+sc[k]
		if !inside(r, c) {
			continue
		}
		gain := count[r][c]
		if visits[r][c] > 0 {
			gain = 0
		}
		visits[r][c]++
		path = append(path, [2]int8{r, c})
		search(r, c, catch+gain)
		path = path[:len(path)-1]
		visits[r][c]--
	}
}

func main() {
	var m, rounds int
	fmt.Scan(&m, &rounds)
	school := make([]fish, m)
	for i := range school {
		var f fish
		fmt.Scan(&f.r, &f.c, &f.d)
		school[i] = fish{f.r - 1, f.c - 1, f.d - 1}
	}
	var row, col int8
	fmt.Scan(&row, &col)
	row, col = row-1, col-1

	for range rounds {
		next := append([]fish{}, school...)
		count, visits = [4][4]int32{}, [4][4]int32{}
		for i, f := range school {
			for turn := range int8(8) {
				d := (f.d + 8 - turn) % 8
				if r, c := f.r+fr[d], f.c+fc[d]; inside(r, c) && smell[r][c] == 0 && (r != row || c != col) {
					school[i] = fish{r, c, d}
					break
				}
			}
			count[school[i].r][school[i].c]++
		}
		most, best = -1, nil
		search(row, col, 0)
		for _, p := range best {
			row, col = p[0], p[1]
			if count[row][col] > 0 {
				count[row][col], smell[row][col] = 0, 3
			}
		}
		for i := range 16 {
			smell[i/4][i%4] = max(0, smell[i/4][i%4]-1)
		}
		for _, f := range school {
			if count[f.r][f.c] > 0 {
				next = append(next, f)
			}
		}
		school = next
	}
	fmt.Println(len(school))
}
