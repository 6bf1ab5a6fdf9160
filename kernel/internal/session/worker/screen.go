package worker

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A screen is where cells show things: it stands in for package display's
// functions. Any goroutine may use it.
type screen struct {
	out    *outbox
	panels *panels

	mu      sync.Mutex
	options renderOptions
	ids     map[string]string // the cell's name for a display -> the front end's
	// abandoned counts the runs of Explore's functions that were stopped.
	abandoned int
}

func newScreen(out *outbox) *screen {
	s := &screen{out: out}
	s.panels = &panels{screen: s}
	return s
}

// begin readies the screen for a new cell.
func (s *screen) begin(options display.Options, lang i18n.Lang) {
	options.Warn = func(text string) { s.out.post(Warning{Text: text}) }
	s.mu.Lock()
	defer s.mu.Unlock()
	s.options, s.ids = renderOptions{Options: options, lang: lang}, map[string]string{}
}

func (s *screen) replacements() map[string]any {
	const pkg = "github.com/sharkbook-go/sharkbook/kernel/display."
	return map[string]any{
		pkg + "Show": func(values ...any) {
			for _, v := range unpack(values) {
				s.renderThen(v, s.show)
			}
		},
		pkg + "HTML":           func(source string) { s.show(markup(display.MIMEHTML, source)) },
		pkg + "Markdown":       func(source string) { s.show(markup(display.MIMEMarkdown, source)) },
		pkg + "Image":          func(data []byte, alt string) { s.show(must(imageFile(data, alt))) },
		pkg + "Explore":        s.panels.explore,
		pkg + "Clear":          s.clear,
		pkg + "Update":         func(id string, v any) { s.renderThen(v, func(b display.Bundle) { s.update(id, b) }) },
		pkg + "UpdateHTML":     func(id, source string) { s.update(id, markup(display.MIMEHTML, source)) },
		pkg + "UpdateMarkdown": func(id, source string) { s.update(id, markup(display.MIMEMarkdown, source)) },
	}
}

// must fails the calling cell if there is an error. A cell shows this type of
// panic as a plain error.
func must(b display.Bundle, err error) display.Bundle {
	if err != nil {
		panic(&sim.Error{Message: err.Error()})
	}
	return b
}

func (s *screen) currentOptions() renderOptions {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.options
}

func (s *screen) render(v any) (display.Bundle, error) {
	options := s.currentOptions()
	b, err := render(v, options)
	if err != nil {
		return b, err
	}
	if options.axes != nil {
		options.axes.add(v, b, options)
	}
	return withFieldNames(b, []any{v}, []string{string(b.Forms[display.MIMEText])}, options), nil
}

// renderThen shows a value. Rendering cannot be interrupted, so it may outlast a run that
// was stopped, and the picture must not then turn up among those of the next.
func (s *screen) renderThen(v any, show func(display.Bundle)) {
	abandoned := func() int {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.abandoned
	}
	before := abandoned()
	if b := must(s.render(v)); abandoned() == before {
		show(b)
	}
}

// showSteps shows the film of a cell that was watched.
func (s *screen) showSteps(steps *trace.Recording) {
	options := s.currentOptions()
	if b, err := charts.NewFilm().Add(steps).In(string(options.lang)).Display(options.Options); err != nil {
		options.Warn("the film cannot be shown: " + err.Error())
	} else {
		s.show(b)
	}
}

func (s *screen) show(b display.Bundle) { s.out.post(display.Data{Bundle: b}) }

func (s *screen) update(name string, b display.Bundle) {
	s.mu.Lock()
	defer s.mu.Unlock()
	id, shown := s.ids[name]
	if !shown {
		// Jupyter's ids span the notebook and outlive the worker.
		id = rand.Text()
		s.ids[name] = id
	}
	s.out.post(display.Data{Bundle: b, ID: id, Update: shown})
}

func (s *screen) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.ids)
	s.out.erase()
}

// renderResult renders the values of a final expression. Several that are
// only text share a line, as in fmt.Println.
func (s *screen) renderResult(values []any) ([]display.Bundle, error) {
	var bundles []display.Bundle
	var texts []string
	options := s.currentOptions()
	values = unpack(values)
	for _, v := range values {
		b, err := render(v, options)
		if err != nil {
			return nil, fmt.Errorf("cannot show the result: %w", err)
		}
		bundles, texts = append(bundles, b), append(texts, string(b.Forms[display.MIMEText]))
	}
	line := strings.Join(texts, " ")
	rich := func(b display.Bundle) bool { return len(b.Forms) > 1 }
	if len(bundles) > 1 && !slices.ContainsFunc(bundles, rich) && !strings.Contains(line, "\n") {
		return []display.Bundle{withFieldNames(text(line), values, texts, options)}, nil
	}
	for i, b := range bundles {
		bundles[i] = withFieldNames(b, values[i:i+1], texts[i:i+1], options)
	}
	return bundles, nil
}
