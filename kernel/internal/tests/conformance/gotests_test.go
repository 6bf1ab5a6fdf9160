package conformance

import (
	"errors"
	"flag"
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

var (
	goTests   = flag.Bool("gotests", false, "run the compiler's tests in GOROOT/test/typeparam and fixedbugs")
	match     = flag.String("match", "", "run only those of the compiler's tests whose names match this `regexp`")
	timeLimit = flag.Duration("limit", 20*time.Second, "how long each of the compiler's tests may run")
)

// A goTest is one of the compiler's test programs. It must succeed, and print
// what the .out file beside it holds, or nothing.
type goTest struct {
	name, source, want string
	folder             string // that it is in
	finding
}

// floor is the share of the compiler's tests that must be right.
const floor = 0.95

// TestGoTests fails if a program is silently wrong, or too few are right. Most programs
// check their own results, so a loud failure by a panic or an exit can stand for a
// wrong value too: the list gives each failure's kind.
func TestGoTests(t *testing.T) {
	if !*goTests {
		t.Skip("takes minutes; run with -gotests")
	}
	tests := findGoTests(t)
	queue := make(chan *goTest, len(tests))
	for _, test := range tests {
		queue <- test
	}
	close(queue)
	var group sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for test := range queue {
				test.run(t)
			}
		})
	}
	group.Wait()
	counts := report(tests)
	if counts[silentlyWrong] > 0 {
		t.Errorf("%d programs are silently wrong", counts[silentlyWrong])
	}
	if *match == "" && float64(counts[right]) < floor*float64(len(tests)) {
		t.Errorf("%d of %d programs are right, want at least %.0f%%", counts[right], len(tests), 100*floor)
	}
}

// run gives the program a worker of its own, as it may leave goroutines behind.
func (test *goTest) run(t *testing.T) {
	// A few programs run the go command on files beside them.
	dir := t.TempDir()
	if err := os.Symlink(test.folder, filepath.Join(dir, filepath.Base(test.folder))); err != nil {
		t.Error(err)
		return
	}
	session, err := openSession(dir)
	if err != nil {
		t.Error(err)
		return
	}
	defer session.Close()
	test.finding = judge(session, []string{test.source}, test.want, *timeLimit)
}

// report prints the programs that are not right, then the counts.
func report(tests []*goTest) map[verdict]int {
	counts := map[verdict]int{}
	for _, v := range []verdict{refused, failedLoudly, silentlyWrong} {
		fmt.Printf("%s:\n", v)
		for _, test := range tests {
			if test.verdict != v {
				continue
			}
			detail := fmt.Sprintf("%.200s", firstLine(test.detail))
			if len(tests) == 1 {
				detail = test.detail
			}
			if test.kind != "" {
				detail = "[" + test.kind + "] " + detail
			}
			fmt.Printf("  %s: %s\n", test.name, detail)
		}
	}
	for _, test := range tests {
		counts[test.verdict]++
	}
	fmt.Printf("%d programs: %d right (%.1f%%), %d refused, %d failed loudly, %d silently wrong\n",
		len(tests), counts[right], 100*float64(counts[right])/float64(len(tests)),
		counts[refused], counts[failedLoudly], counts[silentlyWrong])
	return counts
}

// findGoTests reads two folders alone. The rest of GOROOT/test stays unread,
// as a check that nobody has tuned for.
func findGoTests(t *testing.T) []*goTest {
	wanted, err := regexp.Compile(*match)
	testenv.Must(t, err)
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	testenv.Must(t, err)
	root := filepath.Join(strings.TrimSpace(string(goroot)), "test")
	var tests []*goTest
	for _, folder := range []string{"typeparam", "fixedbugs"} {
		files, err := os.ReadDir(filepath.Join(root, folder))
		testenv.Must(t, err)
		for _, file := range files {
			name := folder + "/" + file.Name()
			if !strings.HasSuffix(name, ".go") || file.IsDir() || !wanted.MatchString(name) {
				continue
			}
			if test := readGoTest(t, root, name); test != nil {
				tests = append(tests, test)
			}
		}
	}
	if len(tests) == 0 {
		t.Fatalf("no program matches %q", *match)
	}
	return tests
}

// readGoTest returns nil for a file that is not among the programs to compare.
func readGoTest(t *testing.T, root, name string) *goTest {
	path := filepath.Join(root, name)
	source, err := os.ReadFile(path)
	testenv.Must(t, err)
	if !isPlainRun(string(source)) {
		return nil
	}
	if ok, _ := build.Default.MatchFile(filepath.Split(path)); !ok {
		return nil
	}
	want, err := os.ReadFile(strings.TrimSuffix(path, ".go") + ".out")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return &goTest{name: name, source: string(source), want: string(want), folder: filepath.Dir(path)}
}

// isPlainRun reports whether a program is marked "// run", with no flags for
// the compiler, and uses neither unsafe, reflect nor runtime.
func isPlainRun(source string) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly|parser.ParseComments)
	if err != nil {
		return false
	}
	for _, spec := range file.Imports {
		switch first, _, _ := strings.Cut(strings.Trim(spec.Path.Value, "\"`"), "/"); first {
		case "unsafe", "reflect", "runtime":
			return false
		}
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if group.Pos() < file.Package && strings.TrimSpace(comment.Text) == "// run" {
				return true
			}
		}
	}
	return false
}
