package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// The ends of the prompts.
const firstPrompt, laterPrompt = "]> ", "... "

// A typist is at a pseudo-terminal in which the repl runs.
type typist struct {
	t        *testing.T
	cmd      *exec.Cmd
	terminal *os.File
	unread   string
}

func startREPL(t *testing.T, config, term string, flags ...string) *typist {
	t.Helper()
	ours, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	testenv.Must(t, err)
	t.Cleanup(func() { ours.Close() })
	raw, err := ours.SyscallConn() // Fd would turn deadlines off.
	testenv.Must(t, err)
	var number int
	testenv.Must(t, raw.Control(func(fd uintptr) {
		testenv.Must(t, unix.IoctlSetPointerInt(int(fd), unix.TIOCSPTLCK, 0))
		number, err = unix.IoctlGetInt(int(fd), unix.TIOCGPTN)
		testenv.Must(t, err)
	}))
	theirs, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	testenv.Must(t, err)
	defer theirs.Close()

	cmd := exec.CommandContext(t.Context(), "sharkbook", append([]string{"repl"}, flags...)...)
	cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+config, "TERM="+term)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = theirs, theirs, theirs
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	testenv.Must(t, cmd.Start())
	y := &typist{t: t, cmd: cmd, terminal: ours}
	y.send("", firstPrompt)
	return y
}

// send types keys, and waits for each of the texts to show, in order.
func (y *typist) send(keys string, texts ...string) {
	y.t.Helper()
	_, err := y.terminal.WriteString(keys)
	testenv.Must(y.t, err)
	testenv.Must(y.t, y.terminal.SetReadDeadline(time.Now().Add(2*time.Minute)))
	for _, text := range texts {
		for !strings.Contains(y.unread, text) {
			part := make([]byte, 4096)
			n, err := y.terminal.Read(part)
			if y.unread += string(part[:n]); err != nil {
				y.t.Fatalf("after %q, %q never showed in %q: %v", keys, text, y.unread, err)
			}
		}
		_, y.unread, _ = strings.Cut(y.unread, text)
	}
}

// run types a cell, and waits for a line of its output and then the prompt.
func (y *typist) run(keys, line string) {
	y.t.Helper()
	y.send(keys, line+"\r\n", firstPrompt)
}

func (y *typist) leave() {
	y.t.Helper()
	y.send("\x04")
	testenv.Must(y.t, y.cmd.Wait())
}

func TestREPLInATerminal(t *testing.T) {
	t.Parallel()
	config := t.TempDir()
	y := startREPL(t, config, "xterm")
	y.run("상어수 := 6; 상어수 * 7\r", "42")
	y.run("func twice(n int) int {\r\treturn 2 * n\r}\rtwi\t(상어\t)\r", "12")
	y.run("\x1b[200~a := 100\r\na + 1\r\n\x1b[201~\r", "101")
	y.send("nope\r", "go[5]> nope", "cell 5:1:1: undefined", "go[6]> ")
	y.run("fmt.Print(\"open\", 1+1)\r", "open2")

	y.send("if true {\r", laterPrompt)
	y.run("\x03", "^C")
	y.send("fmt.Println(a * 3); for {}\r", "300\r\n")
	y.send("\x03", "interrupted", firstPrompt)

	y.send("var n int; fmt.Println(a * 4); fmt.Scan(&n); n * n\r", "400\r\n")
	y.run("25\r", "625")
	y.send("fmt.Println(a * 5); fmt.Scan(&n)\r", "500\r\n")
	y.send("\x03", "interrupted", firstPrompt)
	y.run("a + 상어수\r", "106") // The read that was stopped takes none of these keys.
	y.leave()

	y = startREPL(t, config, "xterm")
	y.run("\x12func tw\rtwice(400)\r", "800")
	y.leave()
	y = startREPL(t, config, "xterm", "--no-history")
	y.run("\x1b[A30 * 30\r", "900")
	y.leave()
	kept, err := os.ReadFile(filepath.Join(config, "sharkbook", "history"))
	testenv.Must(t, err)
	if !strings.HasSuffix(string(kept), "\"twice(400)\"\n") {
		t.Errorf("the history is:\n%s", kept)
	}
}

func TestREPLInADumbTerminal(t *testing.T) {
	t.Parallel()
	y := startREPL(t, t.TempDir(), "dumb")
	y.send("max(\r", laterPrompt)
	y.run("6 * 7)\r", "42")
	y.leave()
}

func TestHistoryIsCutBackAndStaysPrivate(t *testing.T) {
	config := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", config)
	fail := func(warning string) { t.Error(warning) }
	h := openHistory(true, fail)
	for i := range 2*keptCells + 1 {
		h.add(fmt.Sprint("cell\n", i))
	}
	for range 2 {
		if cells := openHistory(true, fail).cells; len(cells) != keptCells || cells[keptCells-1] != fmt.Sprint("cell\n", 2*keptCells) {
			t.Errorf("%d cells were kept", len(cells))
		}
	}
	info, err := os.Stat(filepath.Join(config, "sharkbook", "history"))
	testenv.Must(t, err)
	if info.Mode().Perm() != 0o600 || info.Size() > 13*keptCells {
		t.Errorf("the file has the mode %v, and %d bytes", info.Mode(), info.Size())
	}
}
