package trace

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

func TestFramesOfAnyShape(t *testing.T) {
	// A slash ends a line of a print, and a row of a frame.
	for _, c := range []struct{ name, print, want string }{
		{"noise", "step 1/1 2/3 4/queue size 3/5 6/debug: x=3/step 2/1 2/3 5", "step 1: 1,2/3,4; step 2: 1,2/3,5"},
		{"numbers as captions", "1 2/0 0 1/0 1 0/2/0 1 1/0 1 0", "1 2: 0,0,1/0,1,0; 2: 0,1,1/0,1,0"},
		{"no captions", "0 0 1/0 1 0//0 1 1/0 1 0", ": 0,0,1/0,1,0; : 0,1,1/0,1,0"},
		{"stacked squares", "1 2/3 4/1 2/3 5", ": 1,2/3,4; : 1,2/3,5"},
		{"digits", "step 1/001/011", "step 1: 0,0,1/0,1,1"},
		{"CRLF", "step 1\r/#.\r/.#\r/", "step 1: #,./.,#"},
		{"rules", "turn 1/-----/#../.S./-----/turn 2/===/#../..S/-----", "turn 1: #,.,./.,S,.; turn 2: #,.,./.,.,S"},
		{"a maze with spaces", "move 1/## #/#S #/    /####/move 2/## #/# S#/    /####", "move 1: #,#, ,#/#,S, ,#/ , , , /#,#,#,#; move 2: #,#, ,#/#, ,S,#/ , , , /#,#,#,#"},
		{"walls among numbers", "t=1/10  #/ #  3", "t=1: 10,#/#,3"},
		{"a caption as wide as a maze", "t 1/#../..#/t 2/.#./..#", "t 1: #,.,./.,.,#; t 2: .,#,./.,.,#"},
		{"short codes", "DP 1/. S1/-- ./DP 2/S1 ./-- .", "DP 1: .,S1/--,.; DP 2: S1,./--,."},
		{"bars", "a/|1|2|/|3|4|/b/| 1| 2|/| 3|14|", "a: 1,2/3,4; b: 1,2/3,14"},
		{"indexes", "3: 1 2/5 6/7 8//0: 1 2/1: 3 4//dp[0] = 1 2/dp[1] = 3 5", "3: 1 2: 5,6/7,8; : 1,2/3,4; : 1,2/3,5"},
		{"Python and Java", "step 1/[[1, 2], [3, 4]]/[[1, 2], [3, 5]]/last [['a', 'b'], ['c', 'd']]", "step 1: 1,2/3,4; : 1,2/3,5; last: a,b/c,d"},
		{"NumPy", "step 1/[[1 2]/ [3 4]]", "step 1: 1,2/3,4"},
		{"Node", "step 1/[ [ 1, 2 ], [ 3, 4 ] ]/step 2/[/  [ 1, 2 ],/  [ 3, 5 ]/]", "step 1: 1,2/3,4; step 2: 1,2/3,5"},
		{"Node's long rows", "t 1/[/  [/    1, 2,/    3/  ],/  [/    4, 5,/    6/  ]/]", "t 1: 1,2,3/4,5,6"},
		{"lists in cells", "fish/[[], [1, 2]]/[[3], [4]]", "fish: [],[1 2]/[3],[4]"},
		{"tuples in cells", "from/(0,1) (2,3)/(1,1) (0,0)", "from: (0 1),(2 3)/(1 1),(0 0)"},
		{"colours", "\x1b[1mstep 1\x1b[0m/\x1b[31m1\x1b[0m 2/3 4", "step 1: 1,2/3,4"},
		{"single rows", "after 1/0 1 1/after 2/0 1 2", "after 1: 0,1,1; after 2: 0,1,2"},
		{"named rows", "dp: 0 1 1/n = 3/step 2 [0, 1, 2]", "dp: 0,1,1; step 2: 0,1,2"},
		{"named rows beside a grid", "shark: 0 1/1 2/3 4", "shark: 0 1: 1,2/3,4"},
		{"no grid", "reading the input/done", ""},
	} {
		if got := framesIn(strings.ReplaceAll(c.print, "/", "\n")); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.name, got, c.want)
		}
	}
	const at = "2026/01/02 03:04:05 "
	if got := framesIn(at + "step 1\n" + at + "[1 2]\n" + at + "[3 4]\n"); got != "step 1: 1,2/3,4" {
		t.Errorf("package log: got %q", got)
	}
}

func framesIn(stderr string) string {
	var s Symbols
	return lists.Join(s.Frames(stderr), "; ", func(f Frame) string {
		return fmt.Sprint(f.Caption, ": ", lists.Join(f.Grid, "/", func(row []int) string { return lists.Join(row, ",", s.Text) }))
	})
}
