package worker

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
	"github.com/sharkbook-go/sharkbook/sim"
)

// maxPanels is how many functions are kept. It matters where cells have no IDs, so
// that none is known to be run again.
const maxPanels = 200

// panels stands in for display.Explore, and keeps its functions to run them again.
type panels struct {
	screen  *screen
	machine *eval.Machine

	mu     sync.Mutex
	origin cell.Origin // of the running cell
	key    int         // its [eval.Cell.Key]
	count  int         // of its panels so far
	kept   []*panel    // oldest first
	// endRun ends the run of a function, and is nil while none is in progress.
	endRun func()
}

// A panel is one call of display.Explore.
type panel struct {
	id       string
	origin   cell.Origin
	function func(*display.Controls) any
	callback *eval.Callback
	options  renderOptions
	// shown holds the controls of its last run that ended well.
	shown []display.Control
}

func (p *panels) startCell(c eval.Cell) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.origin, p.key, p.count = c.Origin, c.Key, 0
	p.kept = slices.DeleteFunc(p.kept, func(old *panel) bool {
		key := KeyOfPanel(old.id)
		place, moved := c.Moved[key]
		return key != 0 && (key == c.Key || moved && place == eval.Place{})
	})
}

// KeyOfPanel returns the [eval.Cell.Key] of the cell that showed a panel, or 0. A cell with
// a key gives its panels the same IDs each time that it runs.
func KeyOfPanel(id string) int {
	prefix, _, _ := strings.Cut(id, "-")
	key, _ := strconv.Atoi(prefix)
	return key
}

// endCell frees the functions of the cell's last run, unless this one did not compile.
func (p *panels) endCell(err error) {
	p.mu.Lock()
	end, now := p.endRun, p.origin
	if failure, _ := errors.AsType[*eval.Error](err); failure == nil || failure.Kind != eval.KindCompile {
		p.kept = slices.DeleteFunc(p.kept, func(old *panel) bool {
			return now.ID != "" && old.origin.ID == now.ID && (old.origin.Run != now.Run || now.Deleted)
		})
	}
	p.mu.Unlock()
	if end != nil { // The cell has left its function stuck in native code.
		p.abandon()
		end()
	}
}

// abandon keeps what a stopped run is still rendering from being shown.
func (p *panels) abandon() {
	p.screen.mu.Lock()
	defer p.screen.mu.Unlock()
	p.screen.abandoned++
}

// explore is display.Explore. It shows the controls even if the first run fails, so that
// they can be set to values that work.
func (p *panels) explore(function func(*display.Controls) any) {
	if function == nil {
		panic(&sim.Error{Message: "display.Explore: the function is nil"})
	}
	k := &panel{function: function, options: p.screen.currentOptions()}
	controls := display.NewControls(nil)
	end := p.startRun(k.options, func(outputs []display.Output) {
		first := display.View{Controls: controls.List(), Outputs: outputs}
		if len(first.Controls) == 0 { // Then it is no more than its outputs.
			for _, o := range outputs {
				p.screen.out.post(o)
			}
			return
		}
		if k.shown = first.Controls; k.callback != nil {
			p.keep(k)
		}
		p.screen.out.post(display.Data{Bundle: text(textOfView(first)), Panel: &display.Panel{ID: k.id, First: first}})
	})
	if end == nil {
		panic(&sim.Error{Message: "display.Explore: the function of another call is running; add the controls to that one"})
	}
	defer end()
	if mode := k.options.Explore; mode != display.ExploreOnce {
		k.callback = p.machine.Keep(mode == display.ExploreInOrder)
	}
	p.showResult(function(controls))
}

// startRun captures outputs until end is first called, which hands them to done. It
// returns nil if a run is in progress.
func (p *panels) startRun(options renderOptions, done func([]display.Output)) (end func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.endRun != nil {
		return nil
	}
	endCapture := p.screen.capture(options)
	p.endRun = sync.OnceFunc(func() {
		done(endCapture())
		p.mu.Lock()
		defer p.mu.Unlock()
		p.endRun = nil
	})
	return p.endRun
}

// showResult shows what a function returned.
func (p *panels) showResult(result any) {
	if _, failed := cellvalue.As[error](result); failed {
		panic(&sim.Error{Message: string(dynfmt.Appendf(nil, "%v", result))})
	}
	if result != nil {
		for _, v := range unpack([]any{shim.Shown(result)}) {
			p.screen.renderThen(v, p.screen.show)
		}
	}
}

func (p *panels) keep(k *panel) {
	p.mu.Lock()
	defer p.mu.Unlock()
	k.id, k.origin = rand.Text(), p.origin // No other worker's panel has that ID.
	if p.count++; p.key != 0 {
		k.id = fmt.Sprintf("%d-%d", p.key, p.count)
	}
	if p.kept = append(p.kept, k); len(p.kept) > maxPanels {
		p.kept = slices.Delete(p.kept, 0, 1)
	}
}

// find returns a panel, or nil. With remove, it is no longer kept.
func (p *panels) find(id string, remove bool) *panel {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.kept, func(k *panel) bool { return k.id == id })
	if i < 0 {
		return nil
	}
	k := p.kept[i]
	if remove {
		p.kept = slices.Delete(p.kept, i, i+1)
	}
	return k
}

// rerun answers a request.
func (p *panels) rerun(ctx context.Context, request Explore) Explored {
	k := p.find(request.Panel, request.All)
	if k == nil {
		return Explored{Refusal: PanelGone}
	}
	options := k.options
	options.Raster = false // Only the first picture is saved.
	if request.All {
		return p.runAll(ctx, k, options)
	}
	view := p.run(ctx, k, request.Values, options)
	switch {
	case ctx.Err() != nil:
		return Explored{Refusal: ExploreStopped}
	case view.Failure == nil:
		k.shown = view.Controls
	default:
		view.Controls = withUnreached(view.Controls, k.shown, request.Values)
	}
	return Explored{Views: []display.View{view}}
}

// run runs a panel's function once, between cells.
func (p *panels) run(ctx context.Context, k *panel, values display.Values, options renderOptions) (view display.View) {
	end := p.startRun(options, func(outputs []display.Output) { view.Outputs = outputs })
	if end == nil {
		return display.View{Failure: &display.Failure{Kind: eval.KindError, Message: "a goroutine is in a call of display.Explore"}}
	}
	controls := display.NewControls(values)
	err := p.machine.Call(ctx, k.callback, func() { p.showResult(k.function(controls)) })
	if failure, failed := errors.AsType[*eval.Error](err); failed {
		p.abandon()
		view.Failure = &display.Failure{Kind: failure.Kind, Message: shorten(failure.Message), Traceback: failure.Traceback}
	}
	if end(); ctx.Err() == nil { // Otherwise the function may still be running.
		view.Controls = controls.List()
	}
	return view
}

// shorten cuts a message that holds a huge value.
func shorten(message string) string {
	if len(message) <= dynfmt.MaxShown {
		return message
	}
	return fmt.Sprintf("%s… (%d bytes in all)", message[:wholeRunes([]byte(message[:dynfmt.MaxShown]))], len(message))
}

// withUnreached adds to the controls of a run that failed those that were showing and that
// it did not reach, so that they do not vanish while a text is half typed.
func withUnreached(reached, shown []display.Control, values display.Values) []display.Control {
	for _, c := range shown {
		if slices.ContainsFunc(reached, func(r display.Control) bool { return r.Label == c.Label }) {
			continue
		}
		if value, given := values[c.Label]; given {
			c.Value = c.Accept(value)
		}
		reached = append(reached, c)
	}
	return reached
}
