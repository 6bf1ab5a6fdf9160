package worker

import (
	"sync"
	"time"
)

// A cell's progress is first reported after progressDelay, so that quick sweeps
// show no bar, and then once in each progressPeriod.
const (
	progressDelay  = 300 * time.Millisecond
	progressPeriod = 100 * time.Millisecond
)

// A progressThrottle thins the progress reports of one cell's sweeps.
type progressThrottle struct {
	post func(Message)

	mu      sync.Mutex
	next    time.Time
	showing bool
}

func newProgressThrottle(post func(Message), now time.Time) *progressThrottle {
	return &progressThrottle{post: post, next: now.Add(progressDelay)}
}

func (m *progressThrottle) report(done, total int, now time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case done >= total && m.showing:
		m.showing, m.next = false, now.Add(progressDelay)
	case done < total && !now.Before(m.next):
		m.showing, m.next = true, now.Add(progressPeriod)
	default:
		return
	}
	m.post(Progress{Done: done, Total: total})
}
