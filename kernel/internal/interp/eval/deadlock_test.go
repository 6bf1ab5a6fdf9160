package eval_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
)

// sideBySide runs a subtest for each notebook, all at once, as they mostly wait.
// It runs all but the last cell itself. "\n---\n" separates cells.
func sideBySide(t *testing.T, notebooks map[string]string, test func(t *testing.T, n *notebook, lastCell string)) {
	if testing.Short() {
		t.Skip("a deadlock takes three seconds to tell")
	}
	var group sync.WaitGroup
	for name, source := range notebooks {
		group.Go(func() {
			t.Run(name, func(t *testing.T) {
				n, cells := newNotebook(t, nil), strings.Split(source, "\n---\n")
				for _, earlier := range cells[:len(cells)-1] {
					n.must(t, earlier, "")
				}
				test(t, n, cells[len(cells)-1])
			})
		})
	}
	group.Wait()
}

func TestDeadlockIsAnErrorInAnyCell(t *testing.T) {
	t.Parallel()
	sideBySide(t, map[string]string{
		"program":           "func main() { <-make(chan int) }",
		"call of main":      "func main() { <-make(chan int) }\nmain()",
		"send":              "meals := make(chan int)\nmeals <- 1",
		"select":            "select {}",
		"mutex":             "var mu sync.Mutex\nmu.Lock()\nmu.Lock()",
		"wait group":        "var wg sync.WaitGroup\nwg.Go(func() { select {} })\nwg.Wait()",
		"earlier goroutine": "c := make(chan int)\ngo func() { <-c }()\n---\n<-c",
		"spent timer":       "<-time.After(time.Millisecond)\nselect {}",
		"unread ticker":     "tick := time.Tick(time.Second)\n---\nselect {}",
		"stopped timer":     "time.AfterFunc(time.Hour, func() {}).Stop()\nselect {}",
		"cancelled context": "_, cancel := context.WithTimeout(context.Background(), time.Hour)\ncancel()\n---\nselect {}",
	}, func(t *testing.T, n *notebook, source string) {
		n.must(t, keepsake, "")
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if failure := n.failure(ctx, t, source); !strings.Contains(failure.Message, "deadlock") {
			t.Errorf("got %v, want a deadlock", failure)
		}
		n.must(t, "add(2)", "42")
	})
}

func TestLongWaitIsNoDeadlock(t *testing.T) {
	t.Parallel()
	const start = "const long = 4 * time.Second\ndone := make(chan int)\n"
	sideBySide(t, map[string]string{
		"sleeper":     start + "go func() { time.Sleep(long); close(done) }()\n---\n<-done",
		"timer":       start + "timer := time.NewTimer(long)\n---\n<-timer.C\n0",
		"AfterFunc":   start + "time.AfterFunc(long, func() { close(done) });\n---\n<-done",
		"reset timer": start + "timer := time.AfterFunc(time.Hour, func() { close(done) })\ntimer.Stop();\n---\ntimer.Reset(long)\n<-done",
		"context":     start + "ctx, _ := context.WithTimeout(context.Background(), long)\n---\n<-ctx.Done()\n0",
	}, func(t *testing.T, n *notebook, source string) { n.must(t, source, "0") })
}

// A goroutine that waits after its cell has ended is waiting for a later cell.
func TestGoroutineWaitsBetweenCells(t *testing.T) {
	t.Parallel()
	sideBySide(t, map[string]string{"echo": "c := make(chan int)\ngo func() { c <- 2 * <-c }()\n---\nc <- 21\n<-c"},
		func(t *testing.T, n *notebook, source string) {
			time.Sleep(4 * time.Second)
			n.must(t, source, "42")
		})
}

// The manual lists these as deadlocks that are not noticed.
func TestUnnoticedDeadlockCanBeInterrupted(t *testing.T) {
	t.Parallel()
	sideBySide(t, map[string]string{
		"channel of times":    "<-make(chan time.Time)",
		"once":                "var once sync.Once\nonce.Do(func() { once.Do(func() {}) })",
		"behind an interface": "var lock sync.Locker = new(sync.Mutex)\nlock.Lock()\nlock.Lock()",
	}, func(t *testing.T, n *notebook, source string) {
		ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second)
		defer cancel()
		if failure := n.failure(ctx, t, source); failure.Kind != eval.KindInterrupted {
			t.Errorf("got %v, want it to wait until interrupted", failure)
		}
	})
}

// BenchmarkAfterStuckGoroutine prints from deep recursion, which is where asking
// whether the goroutine must end costs most. The three should be alike.
func BenchmarkAfterStuckGoroutine(b *testing.B) {
	for _, c := range []struct{ name, first string }{
		{"none", ""},
		{"mutex", "func main() { var mu sync.Mutex; mu.Lock(); go mu.Lock(); time.Sleep(time.Millisecond) }"},
		{"compiled", "func main() { var mu sync.Locker = new(sync.Mutex); mu.Lock(); go mu.Lock(); time.Sleep(time.Millisecond) }"},
	} {
		b.Run(c.name, func(b *testing.B) {
			n := newNotebook(b, nil)
			n.answer(b, "cell", c.first)
			for b.Loop() {
				n.answer(b, "cell", "func walk(n int) { if n > 0 { fmt.Println(n); walk(n-1) } }\nwalk(5000)")
			}
		})
	}
}
