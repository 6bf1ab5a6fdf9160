package solution

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// DefaultLimit is the CPU time that a run may take, as on the judge.
const DefaultLimit = 2 * time.Second

// Memory limits, in MB.
const (
	defaultMemory = 1024 // for a problem that states none
	// AmpleMemory is for code that is not judged by its memory, such as a reference. It only stops a runaway.
	AmpleMemory = 2048
)

// parseMemory reads a size as a user types it, and returns it in MB. That is the unit of a bare number.
func parseMemory(text string) (int, error) {
	text = strings.ToUpper(text)
	digits := strings.TrimRight(text, " MGIB")
	size, err := strconv.ParseFloat(digits, 64)
	size *= map[string]float64{"": 1, "M": 1, "MB": 1, "MIB": 1, "G": 1024, "GB": 1024, "GIB": 1024}[strings.TrimSpace(text[len(digits):])]
	if err != nil || !(size >= 1 && size <= 1<<20) {
		return 0, errors.New("want a size such as 256MB or 1GB, from 1MB to 1024GB")
	}
	return int(size), nil
}

// ParseLimit reads a limit as a user types it: a duration, or a bare number of seconds.
func ParseLimit(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit <= 0 || limit > 24*time.Hour {
		return 0, errors.New("want a time such as 2s or 500ms, above 0 and up to 24h")
	}
	return limit, nil
}

// limits bound the memory of a run, and its CPU time, so that a busy machine does not
// fail it. The wall clock only catches a run that waits, and so uses no CPU time.
type limits struct {
	cpu     time.Duration
	startup time.Duration // added for a language that is slow to start
	short   bool          // it is for shrinking a hang, where a wrong guess costs little
	// memory is in MB, or 0 for no limit. allowance is added for a language that needs more.
	memory, allowance int
	lang              i18n.Lang // of the verdict
}

func (l limits) total() time.Duration { return l.cpu + l.startup }

// backstop returns the wall time after which a run that uses no CPU time is stopped.
func (l limits) backstop() time.Duration {
	if l.short {
		return 5 * l.total()
	}
	return 5*l.total() + 5*time.Second
}

// A progress is what a run has used so far.
type progress struct {
	cpu, wall time.Duration
	memory    int64         // the peak, in bytes
	grewAt    time.Duration // the CPU time at which that last rose
}

// check returns the verdict MLE or TLE once a run is past a limit. Each second of CPU
// time delays the backstop, so a run that gets a twentieth of a core never meets it.
func (l limits) check(p progress) error {
	const busiest = 20
	switch {
	case l.isTooMuch(p.memory):
		return l.outOfMemory("")
	case p.cpu > l.total() && !l.isRunningOutOfMemory(p):
		return l.usedUp()
	case p.wall > l.backstop()+busiest*p.cpu:
		return &judge.Failure{Verdict: judge.TLE, Detail: l.lang.Sprintf(
			"still running after %v, mostly asleep or waiting\nThe limit is %v of CPU time, and --time-limit sets another.", l.backstop(), l.total())}
	}
	return nil
}

// usedUp names the limit and not the measured time, so that a report's bytes repeat.
func (l limits) usedUp() error {
	detail := l.lang.Sprintf("used more than %v of CPU time\nThat is the limit, and --time-limit sets another.", l.total())
	if l.startup > 0 {
		detail = l.lang.Sprintf("used more than %v of CPU time\nThat is the limit of %v, which --time-limit sets, and %v for start-up.", l.total(), l.cpu, l.startup)
	}
	return &judge.Failure{Verdict: judge.TLE, Detail: detail}
}

// megabytes returns all the memory that a run may use.
func (l limits) megabytes() int { return l.memory + l.allowance }

func (l limits) isTooMuch(memory int64) bool {
	return l.memory > 0 && memory > int64(l.megabytes())<<20
}

// isRunningOutOfMemory reports whether a run's memory grows at a pace that will soon pass
// the limit. Such a run may go on past its time, so that a slow machine gives MLE too.
func (l limits) isRunningOutOfMemory(p progress) bool {
	const pause, overtime = time.Second, 5
	soon := max(overtime*l.total(), 10*time.Second)
	return !l.short && p.cpu-p.grewAt < pause && l.isTooMuch(int64(float64(p.memory)*float64(soon)/float64(p.cpu)))
}

// outOfMemory returns the verdict MLE, with the program's own message if it has one.
func (l limits) outOfMemory(message string) error {
	detail := l.lang.Sprintf("needed more than %d MB of memory\nThat is the limit, and --memory-limit sets another.", l.memory)
	if l.allowance > 0 {
		detail = l.lang.Sprintf("needed more than %d MB of memory\nThat is the limit of %d MB, which --memory-limit sets, and %d MB for the language.",
			l.megabytes(), l.memory, l.allowance)
	}
	return &judge.Failure{Verdict: judge.MLE, Detail: strings.TrimSpace(message + "\n" + detail)}
}
