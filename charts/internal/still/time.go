package still

import (
	"math"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
)

// fitTimes ends a time axis with its data, and puts ticks on round times.
func (s *scale) fitTimes(steps float64) {
	if !math.IsNaN(s.Min) {
		s.lo = s.Min
	}
	if !math.IsNaN(s.Max) {
		s.hi = s.Max
	}
	// Past about the year 9999, times are not worth ticks.
	s.lo, s.hi = min(max(s.lo, -2e14), 3e14), min(max(s.hi, -2e14), 3e14)
	if s.hi <= s.lo {
		s.lo, s.hi = s.lo-loneSpan(s.Unit), s.lo+loneSpan(s.Unit)
	}
	for _, t := range s.Layouts.Ticks(s.lo, s.hi, steps, s.Unit) {
		s.ticks = append(s.ticks, tick{t.At, t.Label})
	}
}

// loneSpan returns the room to leave around a time that has no neighbour.
func loneSpan(unit option.TimeUnit) float64 {
	if unit == option.TimeOfDay {
		return option.HourLength
	}
	return option.DayLength
}
