package still

import (
	"math"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/number"
)

// Lengths of time, as coordinates.
const (
	second = 1000
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour
	month  = 30.4 * day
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
	s.lo, s.hi = min(max(s.lo, -2e14), 2e14), min(max(s.hi, -2e14), 2e14)
	if s.hi <= s.lo {
		s.lo, s.hi = s.lo-day, s.lo+day
	}
	least := (s.hi - s.lo) / steps
	for _, step := range []float64{
		number.Step(min(max(least, 1), second)), 5 * second, 15 * second, 30 * second, minute, 5 * minute, 15 * minute, 30 * minute,
		hour, 3 * hour, 6 * hour, 12 * hour, day, 2 * day, 7 * day, 14 * day,
	} {
		if step < least {
			continue
		}
		for at := math.Ceil(s.lo/step) * step; at <= s.hi; at += step {
			s.ticks = append(s.ticks, tick{at, s.Label(at, 0)})
		}
		return
	}
	months := 12 * int(number.Step(max(least/month/12, 1)))
	for _, fewer := range []int{6, 3, 1} {
		if float64(fewer)*month >= least {
			months = fewer
		}
	}
	year := time.UnixMilli(int64(s.lo)).UTC().Year()
	for t := time.Date(year-year%max(months/12, 1), 1, 1, 0, 0, 0, 0, time.UTC); float64(t.UnixMilli()) <= s.hi; t = t.AddDate(0, months, 0) {
		if at := float64(t.UnixMilli()); at >= s.lo {
			s.ticks = append(s.ticks, tick{at, s.Label(at, 0)})
		}
	}
}
