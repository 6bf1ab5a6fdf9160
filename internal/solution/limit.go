package solution

import (
	"errors"
	"runtime"
	"strconv"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// DefaultLimit is the CPU time that a run may take, as on the judge.
const DefaultLimit = 2 * time.Second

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

// A timeLimit bounds the CPU time of a run, so that a busy machine does not fail
// it. The wall clock only catches a run that waits, and so uses no CPU time.
type timeLimit struct {
	cpu     time.Duration
	startup time.Duration // added for a language that is slow to start
	short   bool          // it is for shrinking a hang, where a wrong guess costs little
	lang    i18n.Lang     // of the verdict
}

func (l timeLimit) total() time.Duration { return l.cpu + l.startup }

// backstop returns the wall time after which a run that uses no CPU time is stopped.
func (l timeLimit) backstop() time.Duration {
	if l.short {
		return 5 * l.total()
	}
	return 5*l.total() + 5*time.Second
}

// check returns the verdict TLE once a run is past its limit. Each second of CPU
// time delays the backstop, so a run that gets a twentieth of a core never meets it.
func (l timeLimit) check(cpu, wall time.Duration) error {
	const busiest = 20
	switch {
	case cpu > l.total():
		return l.usedUp()
	case wall > l.backstop()+busiest*cpu:
		return &judge.Failure{Verdict: judge.TLE, Detail: l.lang.Sprintf(
			"still running after %v, mostly asleep or waiting\nThe limit is %v of CPU time, and --time-limit sets another.", l.backstop(), l.total())}
	}
	return nil
}

// usedUp names the limit and not the measured time, so that a report's bytes repeat.
func (l timeLimit) usedUp() error {
	detail := l.lang.Sprintf("used more than %v of CPU time\nThat is the limit, and --time-limit sets another.", l.total())
	if l.startup > 0 {
		detail = l.lang.Sprintf("used more than %v of CPU time\nThat is the limit of %v, which --time-limit sets, and %v for start-up.", l.total(), l.cpu, l.startup)
	}
	return &judge.Failure{Verdict: judge.TLE, Detail: detail}
}

// untilNextLook returns the least time in which a run could use up its limit, so
// that most runs end without being looked at.
func (l timeLimit) untilNextLook(used time.Duration) time.Duration {
	return max((l.total()-used)/time.Duration(runtime.NumCPU()), 10*time.Millisecond)
}
