package replay

// A live report carries the runs of its author's pass. In the reader's browser they stand as those
// of a worker that has been lost, so a first edit or control runs only what it needs.

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
)

// A Use says what one cell of a pass has used. See kernel.Use.
type Use struct {
	Cells                         []int
	Go                            []string
	Files, MagicFiles, FixedFiles []string
	Shell, Varies, Wrote, Escapes bool
}

// Uses returns that of each cell that has had its turn.
func (p *Pass) Uses() []Use {
	steps := map[*piece]*step{}
	for _, st := range slices.Concat(p.beforeReset, p.steps) {
		steps[st.piece] = st
	}
	uses := make([]Use, len(p.placed))
	owners := map[*piece]int{}
	byShell := record.Set{} // the files that owe their content to a shell line
	var declaring []int     // the cells so far that have left something behind
	input := -1             // the cell of the latest %%stdin
	for i, placed := range p.placed {
		u := &uses[i]
		if placed.inputBefore != nil && placed.inputAfter == nil {
			u.Cells = append(u.Cells, input)
		}
		if placed.inputAfter != nil && (placed.inputBefore == nil || *placed.inputBefore != *placed.inputAfter) {
			input = i
		}
		for _, act := range placed.actions {
			if u.addAction(act, byShell); act.whole {
				u.Cells = append(u.Cells, declaring...)
			}
			st := steps[act.piece]
			if st == nil {
				continue
			}
			if owners[st.piece] = i; len(st.report.Names) > 0 {
				declaring = append(declaring, i)
			}
			for _, file := range st.writes {
				byShell[file.path] = st.shell || byShell[file.path] && !file.replaces
			}
			for _, w := range st.needs {
				if w != nil && !w.by.shell && w.name != record.FileName(elsewhere) {
					u.Cells = append(u.Cells, owners[w.by.piece])
				}
			}
		}
		u.Cells = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(u.Cells))), func(at int) bool { return at == i || at < 0 })
	}
	return uses
}

func (u *Use) addAction(act *action, byShell record.Set) {
	files := &u.MagicFiles
	switch {
	case act.ofBuild:
		return
	case act.piece == nil:
	case act.piece.shell:
		u.Shell = true
	default:
		u.Escapes = u.Escapes || act.escapes
		u.FixedFiles = append(u.FixedFiles, act.piece.report.FixedFiles...)
		files, u.Go = &u.Files, append(u.Go, act.piece.Source)
		u.Varies = u.Varies || act.piece.report.Acts&(record.Varies|record.Draws) != 0 && len(act.piece.report.Names) > 0
		u.Wrote = u.Wrote || len(act.piece.writes) > 0
	}
	for _, read := range act.files {
		if read.version == "" || byShell[read.path] {
			*files = append(*files, read.path)
		}
	}
}

// A savedPass is the form in which runs travel. Its types mirror those of run.go, without files.
type savedPass struct {
	Runs    []savedRun
	Methods map[string]record.Set
	Keys    int
}

type savedRun struct {
	Cell
	InputBefore, InputAfter []string // which hold one text or none
	Actions                 []savedAction
	Outputs                 []display.Output
	Failure                 *supervisor.Error
	NamesCells, NamesLines  bool
	// Dropped marks one that only holds a cell's place.
	Dropped bool
}

type savedAction struct {
	Piece                           *savedPiece
	Uses                            record.Set
	Key                             string
	HasUses, Whole, Escapes, Resets bool
}

type savedPiece struct {
	Cell     supervisor.Cell
	InCell   bool
	Offset   int
	Input    []string
	Outline  cell.Outline
	Report   eval.Report
	Kept     map[string]string
	FailedAs string
}

// Save returns the runs of some of the cells that have had their turn, for [Notebook.Restore]. keep
// is asked of each that used no file, and may change its outputs. Nothing of any other is saved.
func (p *Pass) Save(keep func(cell int, outputs []display.Output, failed bool) ([]display.Output, bool)) ([]byte, error) {
	saved := savedPass{Methods: map[string]record.Set{}, Keys: p.keys}
	for i, placed := range p.placed {
		failure, inCell := errors.AsType[*supervisor.Error](placed.err)
		outputs, kept := keep(i, placed.outputs, placed.err != nil)
		if !kept || placed.transient || placed.err != nil && !inCell || slices.ContainsFunc(placed.actions, (*action).usesFiles) {
			saved.Runs = append(saved.Runs, savedRun{Dropped: true})
			continue
		}
		r := savedRun{
			Cell: placed.Cell, InputBefore: listOf(placed.inputBefore), InputAfter: listOf(placed.inputAfter),
			Outputs: outputs, Failure: failure, NamesCells: placed.namesCells, NamesLines: placed.namesLines,
		}
		for _, act := range placed.actions {
			r.Actions = append(r.Actions, act.saved())
			for receiver, methods := range p.methods {
				for method := range methods {
					if act.piece != nil && act.piece.report.Names[method].Declared {
						saved.Methods[receiver] = record.Set{method: true}.With(saved.Methods[receiver])
					}
				}
			}
		}
		saved.Runs = append(saved.Runs, r)
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(saved)
	return data.Bytes(), err
}

func (act *action) usesFiles() bool {
	return len(act.files) > 0 || act.piece != nil && len(act.piece.writes)+len(act.piece.report.Files)+len(act.piece.report.FixedFiles) > 0
}

func (act *action) saved() savedAction {
	saved := savedAction{Uses: act.uses, HasUses: act.uses != nil, Key: act.key, Whole: act.whole, Escapes: act.escapes, Resets: act.resets}
	if p := act.piece; p != nil {
		saved.Piece = &savedPiece{p.Cell, p.inCell, p.offset, listOf(p.input), p.outline, p.report, p.kept, p.failedAs}
		saved.Piece.Cell.Stdin, saved.Piece.Cell.Display.Raster = nil, false
	}
	return saved
}

// Restore gives a notebook that has run nothing the runs that [Pass.Save] returned.
func (n *Notebook) Restore(data []byte) error {
	var saved savedPass
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&saved); err != nil {
		return err
	}
	n.keys = saved.Keys
	maps.Copy(n.methods, saved.Methods)
	var layout []placedRun
	for _, s := range saved.Runs {
		r := &run{source: s.Source, silent: s.Silent, inputBefore: textOf(s.InputBefore), inputAfter: textOf(s.InputAfter), outputs: s.Outputs}
		if layout = append(layout, placedRun{r, s.Cell}); s.Dropped {
			continue
		}
		if r.failure = (failure{layout: slices.Clip(layout), namesCells: s.NamesCells, namesLines: s.NamesLines}); s.Failure != nil {
			r.err = s.Failure
		}
		for _, act := range s.Actions {
			r.actions = append(r.actions, act.restored())
		}
		n.runs = append(n.runs, r)
	}
	return nil
}

func (s savedAction) restored() *action {
	act := &action{key: s.Key, whole: s.Whole, escapes: s.Escapes, resets: s.Resets}
	if s.HasUses { // Gob does not tell an empty map from none.
		act.uses = record.Set{}.With(s.Uses)
	}
	if p := s.Piece; p != nil {
		p.Outline.Uses = record.Set{}.With(p.Outline.Uses)
		act.piece = &piece{
			Cell: p.Cell, inCell: p.InCell, offset: p.Offset, input: textOf(p.Input), outline: p.Outline, report: p.Report, kept: p.Kept, failedAs: p.FailedAs,
		}
	}
	return act
}

func listOf(text *string) []string {
	if text == nil {
		return nil
	}
	return []string{*text}
}

func textOf(list []string) *string {
	if len(list) == 0 {
		return nil
	}
	return &list[0]
}

// Forget has the next pass run each cell of some text, even if it need not.
func (n *Notebook) Forget(source string) {
	n.runs = slices.DeleteFunc(n.runs, func(r *run) bool { return r.source == source && !r.silent })
}

// Declared returns the names that the cells so far have declared, whether or not the worker has them.
func (p *Pass) Declared() []string { return slices.Sorted(maps.Keys(p.names)) }

// Provide runs again, unseen, what it takes for the worker to have some names.
func (p *Pass) Provide(ctx context.Context, names []string) error {
	p.noticeLoss()
	wanted := record.Set{}
	wanted.Add(names...)
	p.events = Events{}
	return p.bring(ctx, p.needsOf(&p.state, wanted), supervisor.Discard{})
}
