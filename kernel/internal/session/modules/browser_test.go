package modules

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/modules/shrink"
)

var underNode = flag.Bool("wasm", false, "run the language's tests as WebAssembly under Node, which takes a minute or two")

func TestUnused(t *testing.T) {
	all := "archive encodings gonum images net raster zones"
	for _, c := range []struct{ code, file, used string }{
		{code: `internet.Count(); format.Matrix; t.Saved()`},
		{code: `import web "net/http"`, used: "net"},
		{code: "m := mat.NewDense(1, 1, nil)", used: "gonum"},
		{code: "%include more.go", file: "var r = zip.OpenReader", used: "archive"},
		{code: "picture, _, err := image.Decode(file)", used: "images"},
		{code: "chart.\n\tSave(name)", used: "raster"},
		{code: `time.LoadLocation("Asia/Seoul")`, used: "zones"},
		{code: `sim.LoadTable("a.csv")`, file: "\xbb\xf3\xbe\xee", used: "encodings"},
		{code: `sim.LoadTable("a.csv")`, file: "a\x00b\x00", used: "encodings"},
	} {
		unused := Unused([]string{c.code}, [][]byte{[]byte(c.file)})
		used := slices.DeleteFunc(strings.Fields(all), func(name string) bool { return slices.Contains(unused, "sharkbook_without_"+name) })
		if got := strings.Join(used, " "); got != c.used {
			t.Errorf("%q with the file %q uses %q, want %q", c.code, c.file, got, c.used)
		}
	}
}

// The language's tests are built as the kernel of a live report is.
func TestLanguageUnderNode(t *testing.T) {
	if !*underNode {
		t.Skip("run with -wasm")
	}
	node := testenv.Tool(t, "node")
	root, err := filepath.Abs("../../../..")
	testenv.Must(t, err)
	b := &builder{Hooks: Hooks{Status: func(string) {}}, sourceDir: root, scratch: t.TempDir(), overlay: map[string]string{}, reported: map[string]bool{}}
	b.Request.Browser.Main = "the tests"
	b.settings, err = readSettings(t.Context(), root)
	testenv.Must(t, err)
	ours, err := readGoMod(root)
	testenv.Must(t, err)
	testenv.Must(t, ours.write(b.scratch))
	b.goPath, b.goEnv = b.settings.toolchain(ours.Go.Version)
	b.goEnv = append(b.goEnv, "GOOS=js", "GOARCH=wasm")
	testenv.Must(t, b.prepareForBrowser(nil))

	binary := filepath.Join(b.scratch, "eval.wasm")
	_, err = b.goCommand(t.Context(), "test", "-c", "-vet=off", "-o", binary, "./kernel/internal/interp/eval")
	testenv.Must(t, err)
	wasm, err := os.ReadFile(binary)
	testenv.Must(t, err)
	testenv.Must(t, os.WriteFile(binary, shrink.Program(wasm, b.shrinking), 0o600))

	const (
		// The others need threads that run side by side, a second worker, or a gigabyte of stack.
		tests = "^Test(Transcripts|Programs|Manual.*|NewerGo.*|DeepRecursion|HeapAsHighAsCode|InterruptKeepsVariables)$"
		// One of these is refused, for os.Pipe, and the other's result is x86's own.
		skipped = "Programs/^(os-pipe|float-out-of-range)$"
	)
	cmd := exec.CommandContext(t.Context(), node, "--stack-size=8192", filepath.Join(b.settings["GOROOT"], "lib/wasm/wasm_exec_node.js"), binary,
		"-test.v", "-test.run", tests, "-test.skip", skipped)
	cmd.Dir, cmd.Env = filepath.Join(root, "kernel/internal/interp/eval"), []string{"TMPDIR=" + t.TempDir()}
	output, err := cmd.CombinedOutput()
	passed := strings.Count(string(output), "--- PASS")
	if err != nil || passed < 100 {
		lines := slices.DeleteFunc(strings.Split(string(output), "\n"), func(line string) bool {
			return strings.Contains(line, "--- PASS") || strings.HasPrefix(line, "=== ")
		})
		last, _, _ := strings.Cut(string(output[max(bytes.LastIndex(output, []byte("=== RUN")), 0):]), "\n")
		t.Fatalf("%d passed, and then: %v, after %s\n%s", passed, err, last, strings.Join(lines, "\n"))
	}
	t.Logf("%d passed", passed)
}
