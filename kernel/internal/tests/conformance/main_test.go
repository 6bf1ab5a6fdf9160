package conformance

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/tests/conformance/randprog"
)

// A writeUp is what came of a notebook that ends with a run of main.
type writeUp struct {
	transcript string
	// before is what the other cells printed, and printed what main did.
	before, printed string
	// file is what %program wrote, or else refusal is its error.
	file, refusal string
}

// runWriteUp runs the cells, and %program. It then runs main again, which must print the same.
func runWriteUp(t *testing.T, seed uint64, cells []string, input string) (w writeUp) {
	dir := t.TempDir()
	session, err := openSession(dir)
	testenv.Must(t, err)
	defer session.Close()
	stdin := strings.NewReader(input)
	run := func(source string) (string, error) {
		var out strings.Builder
		w.transcript += "// %%\n" + source + "\n"
		err := session.Execute(t.Context(), kernel.Cell{Source: source, Stdin: stdin}, func(o display.Output) {
			if stream, ok := o.(display.Stream); ok && !strings.HasPrefix(stream.Text, "main starts from") {
				out.WriteString(stream.Text)
			}
		})
		return out.String(), err
	}
	for _, source := range cells {
		w.before += w.printed
		if w.printed, err = run(source); err != nil {
			t.Fatalf("seed %d: %v; see %s", seed, err, save(t, seed, w.transcript))
		}
	}
	_, err = run("%program out.go")
	text, readErr := os.ReadFile(filepath.Join(dir, "out.go"))
	if w.file = string(text); err != nil {
		w.refusal = err.Error()
	}
	if (err == nil) != (readErr == nil) || strings.Contains(w.refusal, "please report it") || strings.Contains(w.refusal, "do not compile") {
		t.Errorf("seed %d: %%program: %v, and its file: %v; see %s", seed, err, readErr, save(t, seed, w.transcript))
	}
	if again, err := run("main()"); input == "" && (err != nil || again != w.printed) {
		t.Errorf("seed %d: main's second run: %v, %s; see %s", seed, err, firstDifference(again, w.printed), save(t, seed, w.transcript))
	}
	return w
}

// compareWriteUps holds the file of each notebook to what its main printed, after some of
// what the other cells did. The notebooks are those of consecutive seeds.
func compareWriteUps(t *testing.T, count int, input string, notebook func(seed uint64) []string) {
	var written []writeUp
	var files []string
	var seeds []uint64
	for i := range uint64(count) {
		seed := *firstSeed + i
		if w := runWriteUp(t, seed, notebook(seed), input); w.refusal == "" {
			written, files, seeds = append(written, w), append(files, w.file), append(seeds, seed)
		} else {
			t.Logf("seed %d: %s", seed, w.refusal)
		}
	}
	for i, got := range buildAndRunEach(t, files, input) {
		w := written[i]
		setUp, ok := strings.CutSuffix(got.output, w.printed)
		if got.err != nil || !ok || !isSubsequence(setUp, w.before) {
			t.Errorf("seed %d: %v, %s; see %s and %s", seeds[i], got.err, firstDifference(got.output, w.printed), save(t, seeds[i], w.transcript), save(t, seeds[i], w.file))
		}
	}
	t.Logf("%d notebooks, %d files", count, len(files))
	if 2*len(files) < count-1 {
		t.Error("too many are refused: refusing everything would keep the rule too")
	}
}

// buildAndRunEach is compileAndRun for programs that must not share a process: their
// initializers read input and print.
func buildAndRunEach(t *testing.T, programs []string, input string) (answers []answer) {
	dir := t.TempDir()
	for _, source := range programs {
		testenv.WriteFile(t, filepath.Join(dir, "main.go"), source)
		run := exec.CommandContext(t.Context(), "go", "run", "-gcflags=-N -l", "main.go")
		run.Dir, run.Stdin = dir, strings.NewReader(input)
		out, err := run.CombinedOutput()
		answers = append(answers, answer{string(out), err})
	}
	return answers
}

func isSubsequence(part, whole string) bool {
	for i := range len(whole) {
		part = strings.TrimPrefix(part, whole[i:i+1])
	}
	return part == ""
}

func notebookCount(usual, short int) int {
	if testing.Short() {
		usual = short
	}
	return cmp.Or(*programCount, usual)
}

// TestFileOfRandomPrograms makes the start of each random program's main its set-up.
func TestFileOfRandomPrograms(t *testing.T) {
	lib := library.New()
	compareWriteUps(t, notebookCount(6, 1), "", func(seed uint64) []string {
		cells, err := randprog.CellsWithMain(generate(t, lib, seed, 1)[0], 3+int(seed%6))
		testenv.Must(t, err)
		return cells
	})
}

const setUpDeclarations = `var n, m, calls int
var xs []int
var grid [3][3]int
var visit func(int) int
var p *int
type Stack struct{ items []int }
func (s *Stack) Push(x int) { s.items = append(s.items, x) }
var pile Stack
byName, queue, rng := map[int]int{}, list.New(), rand.New(rand.NewSource(1))
in := bufio.NewReader(os.Stdin)
func readInt() (x int) { fmt.Fscan(in, &x); return }
func bind() { p = &m }
func fill(a []int, k int) { for i := range a { a[i] += k } }
func counter(k int) func() int { return func() int { k++; return k } }
func solve() int { calls++; return n + len(xs) }
next, ys := counter(0), []int{3, 1, 2}
visit, p = func(k int) int { return k }, new(int)`

// setUpStatements change things in all the ways that a slip in package program could miss. %d is a small number.
var setUpStatements = strings.Split(`n = %d
n += %d
n := n*2 + %d
m, n = n, m+%d
xs = append(xs, n, %d)
xs := []int{m, %d}
ys = append(ys[:1], %d, n)
sort.Ints(ys[:2+%d%%2])
fill(ys, %d)
tail := ys[1:]; tail[0] = %d
for i := range grid { grid[i][%d%%3] = n + i }
row := &grid[%d%%3]; row[0]++
byName[%d] = n
pile.Push(%d)
queue.PushBack(%d)
skipped := rng.Intn(1 + %d)
rng.Shuffle(len(ys)-%d%%2, func(i, j int) { ys[i], ys[j] = ys[j], ys[i] })
bind(); *p += %d
*p += %d
unused := next() + %d
next := counter(%d)
visit = func(k int) int { if k <= 0 { return m }; return %d + visit(k-1) }
n = readInt() + %d
first := readInt() + %d
fmt.Println(n, ys, %d)
max(solve(), %d)
fmt.Println(solve(), %d)
func init() { m += %d }
var calls = %d
func main() { n++; ys[0]++; fmt.Println(next(), %d) }`, "\n")

var shownByMain = strings.Split(`n;m;xs;ys;grid;byName;pile;queue.Len();rng.Intn(1000);*p;next();visit(2);readInt();solve(), calls+0*solve()`, ";")

// TestFileOfSetUp makes notebooks of the statements that people put before a main.
func TestFileOfSetUp(t *testing.T) {
	for name, input := range map[string]string{"with input": "11 12 13 14 15 16 17 18 19 20\n", "without": ""} {
		t.Run(name, func(t *testing.T) {
			compareWriteUps(t, notebookCount(12, 2), input, func(seed uint64) []string {
				r, cells := rand.New(rand.NewPCG(seed, uint64(len(input)))), []string{setUpDeclarations}
				for range 3 + r.IntN(10) {
					statement := fmt.Sprintf(setUpStatements[r.IntN(len(setUpStatements))], r.IntN(9))
					if last := len(cells) - 1; last > 0 && r.IntN(3) == 0 && !strings.Contains(cells[last]+statement, "func main") && !strings.Contains(cells[last], "max(") {
						cells[last] += "\n" + statement
					} else {
						cells = append(cells, statement)
					}
				}
				main := "func main() {\n"
				for range 1 + r.IntN(6) {
					main += "fmt.Println(" + shownByMain[r.IntN(len(shownByMain))] + ")\n"
				}
				return append(cells, main+"}")
			})
		})
	}
}
