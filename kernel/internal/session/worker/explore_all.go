package worker

// A report has no kernel, so it holds what the function of a display.Explore gives at every setting.

import (
	"context"
	"maps"
	"sync"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// The limits on the views of all the settings of one function.
const (
	MaxSettings     = 256
	MaxSettingsSize = 64 << 20
)

// runAll runs a function at every setting, starting with the first values. Which controls it
// has may depend on the values of earlier ones, so each run says what is left to try.
func (p *panels) runAll(ctx context.Context, k *panel, options renderOptions) Explored {
	if !k.callback.Pinned() {
		return Explored{Refusal: CannotIsolate}
	}
	options.axes = &sharedAxes{}
	var views []display.View
	size := 0
	for settings := []display.Values{{}}; len(views) < len(settings); {
		fixed := settings[len(views)]
		options.axes.nextView()
		view := p.run(ctx, k, fixed, options)
		views, settings = append(views, view), appendVariants(settings, fixed, view.Controls)
		switch size += view.Size(); {
		case ctx.Err() != nil:
			return Explored{Refusal: ExploreStopped}
		case len(settings) > MaxSettings:
			return Explored{Refusal: TooManySettings}
		case size > MaxSettingsSize:
			return Explored{Refusal: TooLarge}
		}
	}
	if options.axes.redraw(ctx, options.Options); ctx.Err() != nil {
		return Explored{Refusal: ExploreStopped}
	}
	return Explored{Views: views}
}

// appendVariants appends the settings that first differ from a run's in a control that was
// not fixed. It stops once there are too many.
func appendVariants(settings []display.Values, fixed display.Values, controls []display.Control) []display.Values {
	before := maps.Clone(fixed)
	for _, c := range controls {
		if _, isFixed := fixed[c.Label]; isFixed {
			continue
		}
		for value := range c.Each {
			if len(settings) > MaxSettings {
				return settings
			}
			if before[c.Label] = value; value != c.Value {
				settings = append(settings, maps.Clone(before))
			}
		}
		before[c.Label] = c.Value
	}
	return settings
}

// sharedAxes collects the charts of all the views, to draw them again on the same axes.
// The first charts of the views go together, and so do the second ones.
type sharedAxes struct {
	mu      sync.Mutex
	byPlace []*charts.Axes
	place   int // of the running view's next chart
	charts  []sharedChart
}

type sharedChart struct {
	chart display.Displayer
	forms map[string][]byte // those in its view
}

func (s *sharedAxes) nextView() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.place = 0
}

// add is told of each value that has been rendered.
func (s *sharedAxes) add(v any, b display.Bundle, options renderOptions) {
	chart, ok := unlessRefused(charts.From, v)
	if !ok || chart == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.place == len(s.byPlace) {
		s.byPlace = append(s.byPlace, &charts.Axes{})
	}
	s.charts = append(s.charts, sharedChart{s.byPlace[s.place].Add(shim.In(chart, options.lang)), b.Forms})
	s.place++
}

func (s *sharedAxes) redraw(ctx context.Context, options display.Options) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.charts {
		if ctx.Err() != nil {
			return
		}
		if b, err := c.chart.Display(options); err == nil { // It has been drawn once, and keeps that otherwise.
			maps.Copy(c.forms, b.Forms)
		}
	}
}
