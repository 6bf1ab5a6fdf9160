package kernel_test

import (
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

const searchCell = `type pos struct{ r, c int }
var dist [20][20]int
func bfs() {
	dist = [20][20]int{{1}}
	for queue := []pos{{}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, d := range []pos{{-1, 0}, {0, -1}, {0, 1}, {1, 0}} {
			r, c := at.r+d.r, at.c+d.c
			if 0 <= min(r, c) && max(r, c) < 20 && dist[r][c] == 0 {
				dist[r][c] = dist[at.r][at.c] + 1
				queue = append(queue, pos{r, c})
			}
		}
	}
}`

// BenchmarkWatch times a search of a 20×20 grid: plain, with its player, and with its GIF too, as in Jupyter.
func BenchmarkWatch(b *testing.B) {
	for _, c := range []struct {
		name, source string
		display      display.Options
	}{
		{"Plain", "bfs()", display.Options{}},
		{"Player", "%%watch dist queue\nbfs()", display.Options{}},
		{"GIF", "%%watch dist queue\nbfs()", display.Options{Raster: true}},
	} {
		b.Run(c.name, func(b *testing.B) {
			session, err := kernel.NewSession(kernel.Options{InProcess: true, Display: c.display})
			testenv.Must(b, err)
			defer session.Close()
			testenv.Must(b, session.Execute(b.Context(), kernel.Cell{Source: searchCell}, func(display.Output) {}))
			for b.Loop() {
				testenv.Must(b, session.Execute(b.Context(), kernel.Cell{Source: c.source}, func(display.Output) {}))
			}
		})
	}
}
