package worker

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func TestRawStreamRelay(t *testing.T) {
	var p pipe
	if err := p.open(); err != nil {
		t.Fatal(err)
	}
	defer p.close()
	messages := make(chan Message, 1000)
	s := newRawStreamRelay(p, true, messages)
	passed := func() string {
		var b strings.Builder
		for len(messages) > 0 {
			text := (<-messages).(display.Stream).Text
			if !utf8.ValidString(text) {
				t.Errorf("a character was split in a piece of %d bytes", len(text))
			}
			b.WriteString(text)
		}
		return b.String()
	}

	long := strings.Repeat("상어", 50_000)
	fmt.Fprint(p.w, long)
	if s.release(); passed() != long {
		t.Error("long text changed")
	}

	const alarm = "before\npanic: only a word\nafter\n"
	fmt.Fprint(p.w, alarm)
	s.release()
	if got := passed(); got != alarm {
		t.Errorf("with the worker alive, passed on %q", got)
	}

	fmt.Fprint(p.w, "last words\nruntime: cannot allocate\nfatal error: out of memory\n\ngoroutine 1 [running]:\n")
	report := s.sync()
	if got := passed(); got != "last words\n" {
		t.Errorf("before a crash, passed on %q", got)
	}
	if got := causeOfDeath(report, nil); got != "fatal error: out of memory" {
		t.Errorf("the reason is %q", got)
	}
}
