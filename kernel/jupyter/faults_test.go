package jupyter_test

// These are the faults that users of other Go kernels meet.

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
)

func TestVariablesLast(t *testing.T) {
	c := startKernel(t).connect("front")
	c.expect("fish := 20", "")
	c.expect("func grown() int { return fish * 2 }", "")
	c.expect("fish++\ngrown()", "<execute_result 42>")
}

func TestPastedProgramRunsOnPastedSample(t *testing.T) {
	c := startKernel(t).connect("front")
	c.expect("%%stdin\n3 4", "")
	c.expect(`package main

import "fmt"

func main() {
	var a, b int
	fmt.Scan(&a, &b)
	fmt.Println(a + b)
}`, "7\n")
}

func TestInterruptKeepsVariables(t *testing.T) {
	p := startKernel(t)
	c := p.connect("front")
	c.expect("fish := 7", "")
	interrupts := []func(){func() {
		equal(t, c.reply(c.control, c.send(c.control, "interrupt_request", object{})), `{"status":"ok"}`)
	}}
	if runtime.GOOS != "windows" {
		interrupts = append(interrupts, func() { check(t, p.cmd.Process.Signal(os.Interrupt)) })
	}
	for _, interrupt := range interrupts {
		id := c.start("fmt.Println(1)\nfor {}")
		c.await(id, "stream")
		interrupt()
		if got := c.finish(id); !strings.Contains(got, "interrupted") {
			t.Errorf("got %q", got)
		}
		c.expect("fish", "<execute_result 7>")
	}
}

func TestNoCellKillsTheKernel(t *testing.T) {
	c := startKernel(t).connect("front")
	c.expect("fish := 7", "")
	codes := []string{"go func() { panic(1) }()\ntime.Sleep(time.Hour)", "os.Exit(3)", "log.Fatal(1)"}
	if !testing.Short() {
		codes = append(codes, "func dive(n int) int { return dive(n+1) + 1 }\ndive(0)")
	}
	for _, code := range codes {
		if got := c.finish(c.start(code)); !strings.Contains(got, "<error ") {
			t.Errorf("%s: got %q", code, got)
		}
		c.expect("fish", "<execute_result 7>")
	}
}

func TestReadingStdinPrompts(t *testing.T) {
	c := startKernel(t).connect("front")
	request := object{"code": "var n, sum int\nfor { if _, err := fmt.Scan(&n); err != nil { break }; sum += n }\nsum", "allow_stdin": true}
	answer := func(id string, lines ...string) {
		for _, line := range lines {
			equal(t, c.reply(c.stdin, id), `{"password":false,"prompt":"stdin (^D ends it): "}`)
			c.send(c.stdin, "input_reply", object{"value": line})
		}
	}

	id := c.send(c.shell, "execute_request", request)
	c.reply(c.stdin, id)
	c.send(c.control, "interrupt_request", object{})
	equal(t, c.reply(c.shell, id)["status"], `"error"`)

	for _, end := range []string{"\x04", "^D"} {
		id = c.send(c.shell, "execute_request", request)
		answer(id, "1 2", "", "30", end)
		equal(t, c.finish(id), string(marshal("<execute_result 33>")))
	}

	id = c.send(c.shell, "execute_request", request)
	c.reply(c.stdin, id)
	c.stdin.Close()
	equal(t, c.finish(id), string(marshal("<execute_result 0>")))
}

func TestStdinEndsWhereNoInputIsAllowed(t *testing.T) {
	c := startKernel(t).connect("front")
	c.expect("var n int\n_, err := fmt.Scan(&n)\nfmt.Println(err)", "EOF\n")
}

func TestKoreanOutputIsWhole(t *testing.T) {
	c := startKernel(t).connect("front")
	c.expect(`for _, b := range []byte("아기 상어") { os.Stdout.Write([]byte{b}) }`, "아기 상어")
	c.expect(`fmt.Print(strings.Repeat("상어", 100_000))`, strings.Repeat("상어", 100_000))
}

func TestCompletionCountsCodePoints(t *testing.T) {
	c := startKernel(t).connect("front")
	const before = `상어 := "🦈"; strings.HasPre`
	reply := c.ask("complete_request", object{"code": before + "\n상어", "cursor_pos": len([]rune(before))})
	equal(t, []any{reply["matches"], reply["cursor_start"], reply["cursor_end"]}, `[["HasPrefix"],19,25]`)

	reply = c.ask("inspect_request", object{"code": before + "fix(상어, 상어)", "cursor_pos": 22})
	if text := fmt.Sprint(reply["data"]); !strings.Contains(text, "HasPrefix(s") {
		t.Errorf("got %s", text)
	}
}

func TestOutputsKeepTheirOrderAndPrecedeIdle(t *testing.T) {
	c := startKernel(t).connect("front")
	var want strings.Builder
	for i := range 50 {
		fmt.Fprintf(&want, "%d<stderr %[1]d><display_data %[1]d>", i)
	}
	c.expect("for i := range 50 { fmt.Print(i); fmt.Fprint(os.Stderr, i); display.Show(i) }", want.String())
}

func TestManyLinesComeInFewMessages(t *testing.T) {
	c := startKernel(t).connect("front")
	outputs := c.outputs(c.start("for i := range 50_000 { fmt.Println(i) }"))
	if lines := strings.Count(transcript(outputs), "\n"); lines != 50_000 || len(outputs) > 5000 {
		t.Errorf("%d lines in %d messages", lines, len(outputs))
	}
}

func TestJSONAndBinaryFormsStayWhole(t *testing.T) {
	c := startKernel(t).connect("front")
	id := c.start(`var d display.Data
d.Forms = map[string][]byte{"text/plain": []byte("d"), "application/json": []byte("[1]"), "application/pdf": []byte("%PDF\xff\xfe")}
d`)
	equal(t, c.await(id, "execute_result")["data"], `{"application/json":[1],"application/pdf":"JVBERv/+","text/plain":"d"}`)
}

func TestErrorStopsQueuedCells(t *testing.T) {
	c := startKernel(t).connect("front")
	c.expect("runs := 0", "")
	for stop, want := range map[bool]string{true: `"aborted"`, false: `"ok"`} {
		// The cell waits for input, so that the others are queued when it fails.
		failing := c.send(c.shell, "execute_request", object{"code": "fmt.Scanln()\npanic(1)", "allow_stdin": true, "stop_on_error": stop})
		queued, info := c.start("runs++"), c.send(c.shell, "kernel_info_request", object{})
		c.reply(c.stdin, failing)
		c.send(c.stdin, "input_reply", object{"value": ""})
		equal(t, c.reply(c.shell, failing)["status"], `"error"`)
		equal(t, c.reply(c.shell, queued)["status"], want)
		equal(t, c.reply(c.shell, info)["status"], `"ok"`)
	}
	c.expect("runs", "<execute_result 1>")
}

func TestPrintlnShowsNoResult(t *testing.T) {
	startKernel(t).connect("front").expect(`fmt.Println("hello world")`, "hello world\n")
}

func TestLanguageInfoSuitsEditors(t *testing.T) {
	info := startKernel(t).connect("front").ask("kernel_info_request", object{})["language_info"].(object)
	equal(t, []any{info["name"], info["mimetype"], info["file_extension"]}, `["go","text/x-go",".go"]`)
}
