package option

import (
	"math"
	"strings"
	"time"
)

var timeLayouts = []string{
	time.RFC3339, "2006-1-2T15:04:05", "2006-1-2T15:04", "2006-1-2 15:04:05", "2006-1-2 15:04", "2006-1-2", "2006-1", "2006",
}

// parseTime returns the coordinate of a date or a time, or NaN. The clock is
// taken as it is written, so a chart reads the same in every time zone.
func parseTime(text string) float64 {
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, strings.ReplaceAll(text, "/", "-")); err == nil {
			_, offset := t.Zone()
			return float64(t.UnixMilli() + 1000*int64(offset))
		}
	}
	return math.NaN()
}

// formatTime writes a date, and the time of day unless it is midnight. The
// live chart's script has the same rule, as it has that of timeLabel.
func formatTime(at float64) string {
	text := time.UnixMilli(int64(at)).UTC().Format("2006-01-02 15:04:05.999")
	return strings.TrimSuffix(strings.TrimSuffix(text, ":00"), " 00:00")
}

// timeLabel writes the date at midnight, and otherwise the time of day.
func timeLabel(at float64) string {
	words := strings.Fields(formatTime(at))
	return words[len(words)-1]
}
