package still

import (
	"math"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/internal/number"
)

// A scale maps the coordinates of an axis to pixels.
type scale struct {
	option.Axis
	lo, hi   float64 // coordinates
	from, to float64 // the pixels of lo and hi
	ticks    []tick
}

type tick struct {
	at    float64
	label string
}

// newScale fits an axis to coordinates, with about the given number of steps
// between ticks.
func newScale(axis option.Axis, coordinates []float64, steps float64) *scale {
	s := &scale{Axis: axis, lo: math.Inf(1), hi: math.Inf(-1)}
	for _, v := range slices.Concat(coordinates, axis.Holds) {
		if !math.IsNaN(v) {
			s.lo, s.hi = min(s.lo, v), max(s.hi, v)
		}
	}
	if s.lo > s.hi {
		s.lo, s.hi = 0, 0
	}
	switch axis.Kind {
	case option.Category:
		s.fitCategories()
	case option.Time:
		s.fitTimes(steps)
	default:
		s.fitNumbers(steps)
	}
	return s
}

func (s *scale) fitCategories() {
	count := len(s.Categories)
	if count == 0 {
		count = min(max(int(s.hi)+1, 1), 1e5)
	}
	s.lo, s.hi = -0.5, float64(count)-0.5
	for i := range count {
		s.ticks = append(s.ticks, tick{float64(i), s.Label(float64(i), 0)})
	}
}

func (s *scale) fitNumbers(steps float64) {
	minStep, dataLo, dataHi := s.MinStep, s.lo, s.hi
	if s.Kind == option.Log {
		minStep = 1
	} else if s.FromZero {
		s.lo, s.hi = min(s.lo, 0), max(s.hi, 0)
	}
	fixedLo, fixedHi := !math.IsNaN(s.Min), !math.IsNaN(s.Max)
	if fixedLo {
		s.lo = s.Min
	} else if s.TightMin {
		s.lo = dataLo
	}
	if fixedHi {
		s.hi = s.Max
	} else if s.TightMax {
		s.hi = dataHi
	}
	// A range too small to divide is widened.
	if least := 1e-10 * max(math.Abs(s.lo), 1e-290); s.hi-s.lo < least {
		s.hi = s.lo + max(1, math.Abs(s.lo)/10)
	}
	step := max(number.Step((s.hi-s.lo)/steps), minStep)
	if !fixedLo && !s.TightMin {
		s.lo = step * math.Floor(s.lo/step+1e-9)
	}
	if !fixedHi && !s.TightMax {
		s.hi = step * math.Ceil(s.hi/step-1e-9)
	}
	farthest := max(math.Abs(s.lo), math.Abs(s.hi))
	for i := math.Ceil(s.lo/step - 1e-9); i <= s.hi/step+1e-9; i++ {
		s.ticks = append(s.ticks, tick{i * step, s.Label(i*step, farthest)})
	}
	if len(s.ticks) < 2 && s.Kind == option.Log && farthest < 12 {
		// Limits within a power of ten get round numbers between them.
		lo, hi := math.Pow(10, s.lo), math.Pow(10, s.hi)
		step, s.ticks = number.Step((hi-lo)/steps), nil
		for i := math.Ceil(lo/step - 1e-9); i <= hi/step+1e-9; i++ {
			s.ticks = append(s.ticks, tick{math.Log10(i * step), s.Label(math.Log10(i*step), farthest)})
		}
	}
}

func (s *scale) span(from, to float64) {
	if s.Inverse {
		from, to = to, from
	}
	s.from, s.to = from, to
}

func (s *scale) pixel(v float64) float64 { return s.from + (v-s.lo)/(s.hi-s.lo)*(s.to-s.from) }

// unit returns the pixels from one coordinate to the next whole one.
func (s *scale) unit() float64 { return math.Abs(s.to-s.from) / (s.hi - s.lo) }

func (s *scale) clamp(v float64) float64 { return min(max(v, s.lo), s.hi) }

func (s *scale) holds(v float64) bool {
	slack := (s.hi - s.lo) * 1e-9
	return v >= s.lo-slack && v <= s.hi+slack
}

// base returns the coordinate from which bars and areas grow.
func (s *scale) base() float64 {
	if s.Kind == option.Linear {
		return s.clamp(0)
	}
	return s.lo
}

func (s *scale) widestLabel() float64 {
	widest := 0.0
	for _, t := range s.ticks {
		for line := range strings.SplitSeq(t.label, "\n") {
			widest = max(widest, labelFont().Width(line))
		}
	}
	return widest
}

// spacedTicks returns every so many ticks: as many as the axis asks for, or
// else so that each has room pixels.
func (s *scale) spacedTicks(room float64) []tick {
	if len(s.ticks) < 2 {
		return s.ticks
	}
	every := max(1, int(math.Ceil(room/math.Abs(s.pixel(s.ticks[1].at)-s.pixel(s.ticks[0].at)))))
	if s.Kind == option.Category && s.Labels.Every > 0 {
		every = s.Labels.Every
	}
	var spaced []tick
	for i := 0; i < len(s.ticks); i += every {
		spaced = append(spaced, s.ticks[i])
	}
	return spaced
}
