package worker

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// collect returns what an outbox sends for the calls that use makes.
func collect(use func(*outbox)) []Message {
	var sent []Message
	o := newOutbox(func(m Message) { sent = append(sent, m) })
	o.timer = time.NewTimer(time.Hour) // no period ends unless the test ends it
	use(o)
	o.drain()
	return sent
}

func TestOutboxKeepsOrderAndWholeCharacters(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Each piece of text is marked by its stream: <out> or [err].
		var want strings.Builder
		sent := collect(func(o *outbox) {
			for range rapid.IntRange(1, 30).Draw(t, "pieces") {
				text := strings.Repeat("상어🦈é.", rapid.SampledFrom([]int{1, 2, 6000}).Draw(t, "length"))
				w, format := &o.stdout, "<%s>"
				if rapid.Bool().Draw(t, "stderr") {
					w, format = &o.stderr, "[%s]"
				}
				fmt.Fprintf(&want, format, text)
				cut := rapid.IntRange(0, len(text)).Draw(t, "cut")
				fmt.Fprint(w, text[:cut])
				if rapid.Bool().Draw(t, "pause") {
					o.endPeriod()
					o.timer = time.NewTimer(time.Hour)
				}
				fmt.Fprint(w, text[cut:])
			}
		})
		var got strings.Builder
		for _, m := range sent {
			s := m.(display.Stream)
			if !utf8.ValidString(s.Text) || len(s.Text) > batchSize {
				t.Fatalf("a batch of %d bytes, valid: %v", len(s.Text), utf8.ValidString(s.Text))
			}
			fmt.Fprintf(&got, map[bool]string{false: "<%s>", true: "[%s]"}[s.Stderr], s.Text)
		}
		join := strings.NewReplacer("><", "", "][", "")
		if join.Replace(got.String()) != join.Replace(want.String()) {
			t.Fatal("the text or its order changed")
		}
	})
}

func TestOutbox(t *testing.T) {
	out := func(text string) Message { return display.Stream{Text: text} }
	tests := map[string]struct {
		use  func(*outbox)
		want []Message
	}{
		"joins writes after the first few": {
			func(o *outbox) {
				for i := range 12 {
					fmt.Fprint(&o.stdout, i)
				}
			},
			[]Message{out("0"), out("1"), out("2"), out("3"), out("4"), out("5"), out("6"), out("7"), out("891011")},
		},
		"keeps a character whole across other output": {
			func(o *outbox) {
				fmt.Fprint(&o.stdout, "a"+"상"[:2])
				o.post(Read{})
				fmt.Fprint(&o.stdout, "상"[2:])
			},
			[]Message{out("a"), Read{}, out("상")},
		},
		"loses no unfinished character": {
			func(o *outbox) { fmt.Fprint(&o.stdout, "상"[:2]) },
			[]Message{out("상"[:2])},
		},
		"erases without flicker, and at the end": {
			func(o *outbox) {
				o.erase()
				fmt.Fprint(&o.stdout, "frame")
				o.erase()
			},
			[]Message{display.Erase{Wait: true}, out("frame"), display.Erase{}},
		},
	}
	for name, test := range tests {
		if got := collect(test.use); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %#v, want %#v", name, got, test.want)
		}
	}
}

func TestMeterThinsReports(t *testing.T) {
	var got []Message
	start := time.Now()
	m := newProgressThrottle(func(m Message) { got = append(got, m) }, start)
	m.report(1, 2, start) // a quick sweep shows nothing
	m.report(2, 2, start)
	for done := 1; done <= 50; done++ {
		m.report(done, 50, start.Add(time.Duration(done)*10*time.Millisecond))
	}
	if want := []Message{Progress{30, 50}, Progress{40, 50}, Progress{50, 50}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
