package judge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Panes are one step as the solution printed it, and as it should be. The cells
// that differ are marked. A frame has no tiles if its run has no such step.
type Panes struct {
	// Caption names the step, as in "round 2".
	Caption   string
	Got, Want sim.Frame
	// GotBoard and WantBoard are the same in the problem's own picture, and are alike wherever
	// the print is right. They have no tiles if the problem has no picture, or a run no such step.
	GotBoard, WantBoard sim.Frame
	// FirstWrong marks the report's Step.
	FirstWrong bool
}

// panes pairs the frames, the first of which shows step first, with the right
// states. It leaves out all but the first of any extra frames.
func (p printedRun) panes(lang i18n.Lang, spec *trace.Spec, first, wrongStep int) []Panes {
	all := []Panes{}
	for step := first; step <= p.steps() || step == p.steps()+1 && step-first < len(p.Frames); step++ {
		panes := p.panesAt(lang, spec, first, step)
		panes.FirstWrong = step == wrongStep
		if step <= p.steps() && p.right[step].Picture != nil {
			panes.drawBoards(lang, p.right[step])
		}
		all = append(all, panes)
	}
	return all
}

func (p printedRun) panesAt(lang i18n.Lang, spec *trace.Spec, first, step int) Panes {
	panes := Panes{Caption: lang.Sprintf(spec.StepName, step)}
	if step == 0 {
		panes.Caption = lang.Text("the start")
	}
	var printed trace.Frame
	if step-first < len(p.Frames) {
		printed = p.Frames[step-first]
	}
	var differing []sim.Pos
	if step <= p.steps() {
		differing = p.right[step].Differences(printed.Grid)
		panes.Want = frameOf(lang, p.right[step].Grid, differing, p.cellText)
	}
	panes.Got = frameOf(lang, printed.Grid, differing, p.cellText)
	for r, row := range panes.Got.Tiles { // Where the print is one of several right ones, both panes show it.
		for c, tile := range row {
			if tile.Mark == "" && step <= p.steps() {
				panes.Want.Tiles[r][c] = tile
			}
		}
	}
	panes.Got.Caption = strings.TrimSpace(indent(excerpt(printed.Caption)))
	return panes
}

// drawBoards draws the right state twice, and then the printed values in the cells that differ.
func (p *Panes) drawBoards(lang i18n.Lang, right trace.State) {
	picture := right.Picture(lang)
	if !slices.EqualFunc(picture.Tiles, right.Grid, func(tiles []sim.Tile, row []int) bool { return len(tiles) == len(row) }) {
		return
	}
	picture.Caption, picture.Text, picture.Alt, picture.Paths = "", "", "", nil
	p.WantBoard = picture
	if p.WantBoard.Tiles, _ = cloneRows(picture.Tiles); p.Got.Tiles == nil {
		return
	}
	p.GotBoard = picture
	p.GotBoard.Tiles, _ = cloneRows(picture.Tiles)
	p.GotBoard.Caption = p.Got.Caption
	for r, row := range p.Got.Tiles {
		for c, printed := range row {
			if printed.Mark == "" {
				continue
			}
			got, want := &p.GotBoard.Tiles[r][c], &p.WantBoard.Tiles[r][c]
			if *got = printed; right.Tile != nil {
				value, _ := strconv.Atoi(printed.Text) // a problem with pictures has grids of numbers
				*got = right.Tile(value)
			} else if want.Text != p.Want.Tiles[r][c].Text {
				*want = p.Want.Tiles[r][c]
			}
			got.Mark, want.Mark = printed.Mark, printed.Mark
		}
	}
}

func frameOf(lang i18n.Lang, grid trace.Grid, differing []sim.Pos, cellText func(int) string) sim.Frame {
	f := sim.Frame{Origin: 1}
	for _, row := range grid {
		tiles := make([]sim.Tile, len(row))
		for c, value := range row {
			tiles[c].Text = cellText(value)
		}
		f.Tiles = append(f.Tiles, tiles)
	}
	for _, at := range differing {
		if at.Row <= len(grid) && at.Col <= len(grid[0]) {
			tile := &f.Tiles[at.Row-1][at.Col-1]
			tile.Mark, tile.Color = lang.Text("differs"), sim.Red
		}
	}
	return f
}

// describeStep names a wrong step. For a terminal, it has the two grids too.
func (p printedRun) describeStep(lang i18n.Lang, spec *trace.Spec, first, step int) Paragraph {
	panes := p.panesAt(lang, spec, first, step)
	var heading, legend string
	switch {
	case panes.Got.Tiles == nil:
		heading = lang.Sprintf("First wrong step, by the print: %s, which has no frame.", panes.Caption)
	case panes.Want.Tiles == nil:
		heading = lang.Sprintf("First wrong step, by the print: %s, which should not happen.", panes.Caption)
	default:
		heading, legend = lang.Sprintf("First wrong step, by the print: %s.", panes.Caption), " "+lang.Text("Brackets mark the cells that differ.")
	}
	if panes.Got.Caption != "" {
		legend += "\n" + lang.Sprintf("Its caption: %s", panes.Got.Caption)
	}
	got := append([]string{lang.Text("yours")}, gridLines(lang, panes.Got)...)
	want := append([]string{lang.Text("right")}, gridLines(lang, panes.Want)...)
	rows := make([][]string, max(len(got), len(want)))
	for i := range rows {
		rows[i] = []string{"", ""}
		if i < len(got) {
			rows[i][0] = got[i]
		}
		if i < len(want) {
			rows[i][1] = want[i]
		}
	}
	table := text.Grid(rows, "   | ", func(int) bool { return false })
	return Paragraph{Text: heading, Emphasized: true, plain: heading + legend + "\n" + indent(table)}
}

func gridLines(lang i18n.Lang, f sim.Frame) []string {
	if f.Tiles == nil {
		return []string{lang.Text("(none)")}
	}
	rows := make([][]string, len(f.Tiles))
	for r, tiles := range f.Tiles {
		for _, tile := range tiles {
			if tile.Mark == "" {
				rows[r] = append(rows[r], " "+tile.Text+" ")
			} else {
				rows[r] = append(rows[r], "["+tile.Text+"]")
			}
		}
	}
	return strings.Split(text.Grid(rows, "", func(int) bool { return true }), "\n")
}
