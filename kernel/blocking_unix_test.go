//go:build unix

package kernel_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// interruptOnOutput runs a cell, and interrupts it once it has printed.
func (n notebook) interruptOnOutput(text string) {
	n.t.Helper()
	ctx, cancel := context.WithCancel(n.t.Context())
	defer cancel()
	err := n.Execute(ctx, source(text), func(display.Output) { cancel() })
	if err == nil || !strings.Contains(err.Error(), "interrupted") || strings.Contains(err.Error(), "lost") {
		n.t.Errorf("%s\ngot %v, want an interrupt that keeps the variables", text, err)
	}
}

func TestInterruptKillsAProgram(t *testing.T) {
	t.Parallel()
	n := openNotebook(t, kernel.Options{})
	n.interruptOnOutput(`out, in, _ := os.Pipe()
cmd := exec.Command("sh", "-c", "echo started; exec sleep 1000")
cmd.Stdout, cmd.ExtraFiles = os.Stdout, []*os.File{in}
cmd.Run()`)
	// The pipe ends only when the program, which shares it, is gone.
	n.expect(source("in.Close(); fmt.Sprint(io.ReadAll(out))"), "<result: [] <nil>>")
	n.expect(source(`_, err := exec.Command("sh", "-c", "echo bad >&2; exit 3").Output(); string(err.(*exec.ExitError).Stderr)`), "<result: bad")
}

func TestInterruptCancelsARequest(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	cancelled := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		interrupt()
		<-r.Context().Done()
		close(cancelled)
	}))
	defer server.Close()
	n := openNotebook(t, kernel.Options{})
	if got := n.transcript(ctx, source(fmt.Sprintf("step := 1; http.Get(%q); step = 2", server.URL))); !strings.Contains(got, "interrupted") {
		t.Fatalf("got %q, want an interrupt", got)
	}
	<-cancelled
	n.expect(source("step"), "<result: 1>")
}

func TestInterruptFreesAPort(t *testing.T) {
	t.Parallel()
	n := openNotebook(t, kernel.Options{})
	n.interruptOnOutput(`l, _ := net.Listen("tcp", "127.0.0.1:0")
go http.Get("http://" + l.Addr().String())
http.Serve(l, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { fmt.Println("serving") }))`)
	n.expect(source("_, err := l.Accept(); errors.Is(err, net.ErrClosed)"), "<result: true>")
}

func TestInterruptEndsAWaitForTheNetwork(t *testing.T) {
	t.Parallel()
	n := openNotebook(t, kernel.Options{})
	n.expect(source(`l, _ := net.Listen("tcp", "127.0.0.1:0")
c, _ := net.Dial("tcp", l.Addr().String())
silent, _ := l.Accept()
kept := 7`))
	n.interruptOnOutput(`fmt.Println("waiting"); l.Accept()`)
	n.interruptOnOutput(`fmt.Println("waiting"); bufio.NewReader(c).ReadString('\n')`)
	n.expect(source("kept"), "<result: 7>")
}

func TestInterruptKillsAShellLine(t *testing.T) {
	t.Parallel()
	n := openNotebook(t, kernel.Options{})
	n.expect(source("kept := 7"))
	n.interruptOnOutput("!echo started; sleep 1000 | cat")
	n.expect(source("kept"), "<result: 7>")
}

func TestWaitingForAHandlerIsNoDeadlock(t *testing.T) {
	t.Parallel()
	n := openNotebook(t, kernel.Options{})
	n.expect(source(`done := make(chan string)
server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
	go func() { done <- "late" }()
}))
c, _ := net.Dial("tcp", server.Listener.Addr().String())
cmd := exec.Command("sh", "-c", "sleep 4; printf 'GET / HTTP/1.0\r\n\r\n'")
cmd.Stdout = c
cmd.Start()
<-done`), "<result: late>")
}
