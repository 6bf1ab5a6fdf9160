package winetest

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

var enabled = flag.Bool("wine", false, "run the Windows build under Wine")

const (
	root     = "../../.."
	patience = 5 * time.Minute
)

// A machine is a fresh Wine prefix, with a folder that holds sharkbook.exe.
type machine struct {
	dir string
	env []string
}

func TestWindowsBuild(t *testing.T) {
	if !*enabled {
		t.Skip("run .ci/wine")
	}
	m := newMachine(t)
	t.Run("report", m.testReport)
	t.Run("redirected input", m.testRedirectedInput)
	t.Run("interrupt", m.testInterrupt)
	t.Run("check", m.testCheck)
	t.Run("any problem", m.testAnyProblem)
	t.Run("shell lines", m.testShellLines)
	t.Run("with no file", m.testNoFile)
	t.Run("films", m.testFilms)
	t.Run("Jupyter", m.testJupyter)
}

func newMachine(t *testing.T) *machine {
	m, prefix := &machine{dir: filepath.Join(t.TempDir(), "상어 notes")}, t.TempDir()
	testenv.Must(t, os.Mkdir(m.dir, 0o755))
	m.env = append(os.Environ(), "WINEPREFIX="+prefix, "WINEDEBUG=-all", "LC_ALL=C.UTF-8")
	t.Cleanup(func() { // The prefix's server writes to it until it ends.
		for _, option := range []string{"--kill", "--wait"} {
			stop := exec.Command("wineserver", option)
			stop.Env = m.env
			_ = stop.Run() // It fails if the server has ended by itself.
		}
	})
	// Wine's services would inherit a pipe and hold it open, so they start first.
	testenv.Must(t, m.command(t, "wineserver", "--persistent").Run())
	testenv.Must(t, m.command(t, "wineboot", "--init").Run())

	// Go's runtime needs this function, which Wine 8 has only under an older name.
	if dll := filepath.Join(prefix, "drive_c/windows/system32/bcryptprimitives.dll"); !exists(dll) {
		m.write(t, "prng.def", "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
		m.run(t, 0, "x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", dll, "prng.def")
	}
	m.build(t, ".", "sharkbook.exe")
	return m
}

// testReport compares the tour's report with the one that the Linux build writes.
func (m *machine) testReport(t *testing.T) {
	m.write(t, "tour.md", strings.ReplaceAll(testenv.ReadFile(t, root+"/notebooks/tour.md"), "\n", "\r\n"))
	m.run(t, 0, "wine", "sharkbook.exe", "run", "tour.md", "-o", "windows.html")
	m.run(t, 0, testenv.Sharkbook(t), "run", "tour.md", "-o", "linux.html")
	got, want := testenv.ReadFile(t, filepath.Join(m.dir, "windows.html")), testenv.ReadFile(t, filepath.Join(m.dir, "linux.html"))
	if got != want || !strings.Contains(got, "sharkbook-chart") {
		t.Errorf("the report has %d bytes on Windows and %d on Linux; they must be the same, with charts", len(got), len(want))
	}
}

func (m *machine) testRedirectedInput(t *testing.T) {
	m.write(t, "size.md", "```go\ninfo, _ := os.Stdin.Stat()\nn, _ := os.Stdin.Read(make([]byte, 1<<20))\n"+
		"fmt.Println(runtime.GOOS, info.Size(), n)\n```\n")
	m.write(t, "input.txt", strings.Repeat("1 ", 100_000))
	expect(t, m.run(t, 0, "wine", "cmd", "/c", "sharkbook.exe run size.md < input.txt"), "windows 200000 200000")
}

// testInterrupt sends SIGINT, which Wine delivers as the console's Ctrl-C.
func (m *machine) testInterrupt(t *testing.T) {
	m.write(t, "spin.md", "```go\nfmt.Println(`spinning`)\nfor {}\n```\n")
	cmd := m.command(t, "wine", "sharkbook.exe", "run", "spin.md")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	testenv.Must(t, err)
	testenv.Must(t, cmd.Start())
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	expect(t, line, "spinning")
	testenv.Must(t, cmd.Process.Signal(os.Interrupt))
	_, _ = io.Copy(io.Discard, stdout)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 || strings.Contains(stderr.String(), "did not stop") {
		t.Errorf("got %v, want status 1 from a cell that stopped\n%s", err, &stderr)
	}
	expect(t, stderr.String(), "interrupted")

	expect(t, m.run(t, 1, "wine", "sharkbook.exe", "run", "spin.md", "--timeout", "1s"), "timed out after 1s")
}

// testCheck judges programs that are built already, and Go source in the
// interpreter, since the machine has no go command.
func (m *machine) testCheck(t *testing.T) {
	m.write(t, "spin.go", "package main\nfunc main() { for {} }\n")
	m.write(t, "zero.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Print(\"0\\r\\n\") }\n")
	m.build(t, filepath.Join(m.dir, "spin.go"), "spin.exe")
	m.build(t, filepath.Join(m.dir, "zero.go"), "zero.exe")
	m.build(t, "./internal/solution/testdata/baby.go", "right.exe")
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{`--time-limit 1m -- .\right.exe`, 0, "AC"},
		{`--time-limit 1m -- .\zero.exe`, 1, "WA: wrong answer on sample-2: want 3, got 0."},
		{`-- .\spin.exe`, 1, "TLE"},
		{`-- right.exe`, 1, "try ./right.exe"},
		{`zero.go`, 1, "WA: wrong answer on sample-2: want 3, got 0."},
	} {
		expect(t, m.sharkbook(t, c.status, "check 16236 "+c.args), c.want)
	}
}

// testJupyter has Linux's Jupyter put the installed Windows kernel through its tests.
func (m *machine) testJupyter(t *testing.T) {
	data := filepath.Join(t.TempDir(), "jupyter")
	m = &machine{m.dir, append(m.env, "JUPYTER_DATA_DIR="+data, "JUPYTER_PREFER_ENV_PATH=0", "SHARKBOOK_UNDER_WINE=1")}
	m.run(t, 0, "wine", "sharkbook.exe", "install")

	file := filepath.Join(data, "kernels/sharkbook/kernel.json")
	var spec map[string]any
	testenv.Must(t, json.Unmarshal([]byte(testenv.ReadFile(t, file)), &spec))
	argv, _ := spec["argv"].([]any)
	// Jupyter on Windows passes a handle in that variable, and on Linux a process id.
	spec["argv"] = append([]any{"env", "-u", "JPY_PARENT_PID", "wine"}, argv...)
	text, err := json.Marshal(spec)
	testenv.Must(t, err)
	testenv.Must(t, os.WriteFile(file, text, 0o644))

	m.write(t, "conformance.py", testenv.ReadFile(t, root+"/kernel/jupyter/testdata/conformance.py"))
	python := filepath.Join(filepath.Dir(testenv.Tool(t, "jupyter")), "python")
	expect(t, m.run(t, 0, python, "conformance.py"), "OK (skipped=2)") // the pager, and the parent's death
}

// build compiles a package or a file for Windows.
func (m *machine) build(t *testing.T, source, binary string) {
	cmd := exec.Command("go", "build", "-o", filepath.Join(m.dir, binary), source)
	cmd.Dir, cmd.Env = root, append(os.Environ(), "GOOS=windows", "GOARCH=amd64")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("building %s: %v\n%s", binary, err, output)
	}
}

func (m *machine) command(t *testing.T, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = m.dir, m.env, time.Second
	return cmd
}

// run returns the output of a command, which must end with the given status.
func (m *machine) run(t *testing.T, status int, program string, args ...string) string {
	t.Helper()
	cmd := m.command(t, program, args...)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s %q: got %v, want status %d\n%s", program, args, err, status, output)
	}
	return string(output)
}

func (m *machine) write(t *testing.T, name, content string) {
	testenv.WriteFile(t, filepath.Join(m.dir, name), content)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func expect(t *testing.T, output, part string) {
	t.Helper()
	if !strings.Contains(output, part) {
		t.Errorf("want %q in:\n%s", part, output)
	}
}
