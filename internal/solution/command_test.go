package solution

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/process"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// TestMain lets the test binary act as a solution.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "act" {
		os.Exit(m.Run())
	}
	switch role := os.Args[2]; role {
	case "echo":
		fmt.Fprintln(os.Stderr, "debugging")
		_, _ = io.Copy(os.Stdout, os.Stdin)
	case "crash":
		for i := range 10_000 {
			fmt.Fprintln(os.Stderr, "line", i)
		}
		os.Exit(3)
	case "flood":
		for {
			fmt.Print(strings.Repeat("7", 4096))
		}
	case "hang":
		time.Sleep(time.Hour)
	case "nap":
		time.Sleep(time.Second)
	case "spin":
		for start := time.Now(); time.Since(start) < time.Hour; {
			runtime.Gosched()
		}
	case "grow":
		fmt.Println(len(bytes.Repeat([]byte{1}, 200<<20)))
	case "hoard": // slowly, and to a bound, in case it is not stopped
		var kept [][]byte
		for range 400 {
			kept = append(kept, bytes.Repeat([]byte{1}, 1<<20))
			for start := time.Now(); time.Since(start) < time.Millisecond; {
				runtime.Gosched()
			}
		}
		time.Sleep(10 * process.SampleInterval)
		fmt.Println(len(kept))
	case "hang with a child", "leave a child":
		child := exec.Command(os.Args[0], "act", "child", os.Args[3])
		child.Stderr = os.Stderr
		ready, _ := child.StdoutPipe()
		_ = child.Start()
		_, _ = ready.Read(make([]byte, 1))
		if role == "hang with a child" {
			time.Sleep(time.Hour)
		}
	case "child": // holds a connection for as long as it lives
		conn, err := net.Dial("tcp", os.Args[3])
		fmt.Println(err)
		if err == nil {
			_, _ = conn.Read(make([]byte, 1))
		}
	}
}

// A solver runs a command on one input.
type solver func(ctx context.Context, input string) (stdout string, err error)

func act(limit time.Duration, args ...string) solver {
	return command(append([]string{os.Args[0], "act"}, args...), limit)
}

func command(args []string, limit time.Duration) solver {
	return func(ctx context.Context, input string) (string, error) {
		result, err := NewCommand(args, limit).run(ctx, input, 0)
		return result.Stdout, err
	}
}

func wantFailure(t *testing.T, err error, verdict judge.Verdict, details ...string) {
	t.Helper()
	failure, ok := errors.AsType[*judge.Failure](err)
	if !ok || failure.Verdict != verdict || len(failure.Detail) > 1000 {
		t.Fatalf("got %v, want a short %s", err, verdict)
	}
	for _, detail := range details {
		if !strings.Contains(failure.Detail, detail) {
			t.Errorf("%q lacks %q", failure.Detail, detail)
		}
	}
}

func TestStandardErrorIsNoOutput(t *testing.T) {
	if got, err := act(patient, "echo")(t.Context(), "1 2\n"); got != "1 2\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCrashKeepsBothEndsOfItsMessages(t *testing.T) {
	_, err := act(patient, "crash")(t.Context(), "")
	wantFailure(t, err, judge.RE, "line 0\n", "line 9999\nexit status 3")
}

func TestEndlessOutputIsCapped(t *testing.T) {
	got, err := act(patient, "flood")(t.Context(), "")
	wantFailure(t, err, judge.WA, "1 MiB")
	if len(got) != maxOutput {
		t.Errorf("kept %d bytes", len(got))
	}
}

func TestHangExceedsTheLimit(t *testing.T) {
	_, err := act(200*time.Millisecond, "spin")(t.Context(), "")
	wantFailure(t, err, judge.TLE, "more than 200ms of CPU time", "--time-limit")
}

func TestCommandGetsItsLanguagesTime(t *testing.T) {
	for line, want := range map[string]time.Duration{"pypy3 a": 8 * time.Second, "java Main": 5 * time.Second, "node a": 8 * time.Second, "./a.out": 2 * time.Second} {
		args := strings.Fields(line)
		if usual, given := NewCommand(args, 0).limit.total(), NewCommand(args, time.Second).limit.total(); usual != want || given != time.Second {
			t.Errorf("%s gets %v, and %v when given 1s", line, usual, given)
		}
	}
}

func TestWaitingUsesNoTime(t *testing.T) {
	t.Parallel()
	if _, err := act(700*time.Millisecond, "nap")(t.Context(), ""); err != nil {
		t.Error(err)
	}
}

func TestBackstopEndsASleeper(t *testing.T) {
	t.Parallel()
	_, err := NewCommand([]string{os.Args[0], "act", "hang"}, 0).run(t.Context(), "", 400*time.Millisecond)
	wantFailure(t, err, judge.TLE, "still running after 2s", "--time-limit")
}

func TestTimeOfChildrenCounts(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	_, err := command([]string{"sh", "-c", `"$0" act spin; true`, os.Args[0]}, 200*time.Millisecond)(t.Context(), "")
	wantFailure(t, err, judge.TLE, "more than 200ms of CPU time")
}

func TestPeakMemory(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Wine keeps no account of a job's memory")
	}
	for role, large := range map[string]bool{"grow": true, "echo": false} {
		p := NewCommand([]string{os.Args[0], "act", role}, patient)
		_, err := p.run(t.Context(), "", 0)
		if u := p.Usage(""); err != nil || (u.Memory >= 200<<20) != large || u.Memory == 0 || large && u.MemoryIsBound {
			t.Errorf("%s: got %+v, %v", role, u, err)
		}
	}
}

func TestMissingCommandIsNoVerdict(t *testing.T) {
	_, err := command([]string{"no-such-solution"}, patient)(t.Context(), "")
	if !errors.Is(err, exec.ErrNotFound) || !strings.Contains(err.Error(), "cannot run no-such-solution") {
		t.Errorf("got %v", err)
	}
}

func TestMistypedCommandGetsAHint(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"main.py", "solution.out"} {
		if err := os.WriteFile(name, nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for program, want := range map[string]string{
		"main.py":         "try python3 main.py",
		"solution.out":    "try ./solution.out",
		"python3 main.py": "as separate words",
	} {
		if _, err := command([]string{program}, patient)(t.Context(), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q in it", program, err, want)
		}
	}
}

func TestChildrenAreEnded(t *testing.T) {
	for role, want := range map[string]error{"hang with a child": context.Canceled, "leave a child": nil} {
		t.Run(role, func(t *testing.T) {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			defer listener.Close()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			done := make(chan error)
			go func() {
				_, err := act(patient, role, listener.Addr().String())(ctx, "")
				done <- err
			}()
			child, err := listener.Accept()
			if err != nil {
				t.Fatal(err)
			}
			defer child.Close()
			if want != nil {
				cancel()
			}
			if err := <-done; !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
			_ = child.SetDeadline(time.Now().Add(patient))
			if _, err := child.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
				t.Error("the child lives on")
			}
		})
	}
}
