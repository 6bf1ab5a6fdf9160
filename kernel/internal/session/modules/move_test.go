package modules_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

const tank = `package tank

import "errors"

const Size = 2

type Fish struct{ Name string }
type Net struct{ Holes int }

var (
	Limit   = 1
	errGone = errors.New("gone")
	caught  []*Fish
	Default = &Fish{}
	Depths  = []int{1, 2}
	school  = make([]Fish, 2)
	Leader  = &school[0]
	known   = map[string]*Fish{"cod": {"cod"}}
)

func Catch(name string) *Fish { caught = append(caught, &Fish{name}); return caught[len(caught)-1] }
func Caught() []*Fish         { return caught }
func Find(name string) *Fish  { return known[name] }
func School() []Fish          { return school }
func Lose() error             { return errGone }
func IsGone(err error) bool   { return err == errGone }
func (f *Fish) Say() string   { return f.Name + " swims" }
func Feed(n int) int          { return n }
func Counter() func() int     { n := 0; return func() int { n++; return n } }
func Edition() string         { return "first" }
`

// The transcripts that package eval moves within one program hold for two programs too.
func TestValuesMoveToABuiltWorker(t *testing.T) {
	needWorkers(t)
	dir := t.TempDir()
	write(dir, "tank/tank.go", tank)
	for _, name := range []string{"memory", "functions", "library", "sharks"} {
		text, err := os.ReadFile("../../interp/eval/testdata/moves/" + name + ".txt")
		must(err)
		n := open(t, dir)
		for entry := range strings.SplitSeq(string(text), "----\n") {
			source, want, _ := strings.Cut(entry, "\n| ")
			if strings.HasPrefix(source, "%move") {
				if got := n.expect("import `./tank`"); strings.Contains(got, "without") || strings.Contains(got, "error") {
					t.Errorf("%s: %s", name, got)
				}
				continue
			}
			got := strings.ReplaceAll(n.expect(source), "=> ", "")
			for line := range strings.SplitSeq(strings.TrimSpace(want), "\n| ") {
				if !strings.Contains(got, line) && !strings.HasPrefix(want, "cell ") {
					t.Errorf("%s: got\n%s\nwant %q in it", name, got, line)
				}
			}
		}
	}
}

// interactive opens a session as Jupyter does.
func interactive(t *testing.T, dir string) *notebook {
	session, err := kernel.NewSession(kernel.Options{Dir: dir, ModuleSource: moduleSource, Interactive: true})
	must(err)
	t.Cleanup(func() { session.Close() })
	return &notebook{Session: session, t: t}
}

func TestImportAndEditInMidSession(t *testing.T) {
	needWorkers(t)
	dir := t.TempDir()
	write(dir, "tank/tank.go", tank)
	write(dir, "other/other.go", "package other\nconst Name = `other`\n")
	write(dir, "sub/file", "")
	t.Setenv("SHARK_UNSET", "set")
	n := interactive(t, dir)
	n.expect(`log, _ := os.OpenFile("log", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
log.WriteString("once")
os.Chdir("sub"); os.Setenv("SHARK", "baby"); os.Unsetenv("SHARK_UNSET")
in, began, runs := bufio.NewReader(os.Stdin), time.Now(), 0
time.Local = time.FixedZone("KST", 9*3600)`)
	n.expect("type Fin struct{ n int }\nrate, fins := 2, []*Fin{{4}}")
	n.expect("doubled := []int{2 * rate}")
	n.expect("%%stdin\n1 2")
	n.expect("func main() { var a int; fmt.Fscan(in, &a); runs++; fmt.Println(a, runs) }", "1 1\n")
	n.expect("%%stdin\n3 4")
	n.expect("import `./tank`\nmain()", "without:\n  log, because it holds a file: rerun cell 1\n", "3 1\n")
	n.expect("log", "undefined: log", "rerun cell 1")
	n.expect(`_, isSet := os.LookupEnv("SHARK_UNSET")
_, err := os.Stat("file")
drift := time.Since(began) - time.Now().Round(0).Sub(began.Round(0))
fmt.Println(os.Getenv("SHARK"), isSet, err, time.Unix(0, 0).Hour(), drift.Abs() < time.Second)`, "baby false <nil> 9 true\n")

	n.expect("first, edition := tank.Edition(), tank.Edition")
	n.expect(`tank.Limit, tank.Default.Name = 5, "dory"
fish, net, gone, count := tank.Catch("nemo"), tank.Net{3}, tank.Lose(), tank.Counter()
depths, cod, school := tank.Depths[1:], tank.Find("cod"), tank.School()
school[0].Name = "a"
const size = tank.Size
row, next := make([]int, size), func() int { runs++; return runs }
count()`)
	n.expect(`func feed() int { return tank.Feed(1) }
func twice() int { return 2 * feed() }
fed := tank.Feed(7)
for range 2 { tank.Feed(len(fmt.Sprint(fins))) }`)
	n.expect("rate = 3")
	const want = "5 dory true true 2 [1 9] true ab swims\n"
	if got := n.expect(`import "./other"
depths[0] = 9; school[0].Name += "b"
fmt.Println(tank.Limit, tank.Default.Name, tank.Caught()[0] == fish, tank.IsGone(gone), count(), tank.Depths, cod == tank.Find("cod"), tank.Leader.Say())`,
		want); strings.Contains(got, "rerun") {
		t.Error(got)
	}
	n.expect("doubled", "doubled was made from rate, which cell 13 has changed: rerun cell 3", "=> [4]")

	write(dir, "tank/tank.go", tank+"var broken = missing\n")
	n.expect("edition()", "undefined: missing", "would run the old code")
	n.expect("twice()", "would run the old code")
	n.expect("fed", "not up to date", "=> 7")

	write(dir, "tank/tank.go", strings.NewReplacer("first", "second", "swims", "dives", "Holes int", "Knots, Holes int",
		"Feed(n int)", "Feed(n, times int)", "Size = 2", "Size = 3").Replace(tank))
	n.expect("fmt.Println(tank.Edition(), edition(), fish.Say(), fed, next(), tank.Limit, size, tank.IsGone(gone))",
		"count, because it holds the old code of tank.", "feed, because it no longer compiles: rerun cell 12",
		"net, because the type tank.Net has changed: rerun cell 11",
		"what cells had changed in tank.Default, tank.Depths, tank.Leader, tank.Limit, tank.caught, tank.school:", "second second nemo dives 7 2 1 3 true\n")
	n.expect("first", "first was made from ./tank, which has changed since: rerun cell 10", "=> first")
	n.expect("%refresh")
	n.expect("first", "=> second")
	n.expect("row[size-1]", "row was made from size", "old and new would be mixed")
	n.expect("twice()", "twice uses feed", "rerun cell 12")
	n.expect("func feed() int { return tank.Feed(1, 1) }\ntwice()", "=> 2")
	n.expect("fins[0].n", "=> 4") // Only code that no longer compiles had put its type in an interface.
	n.expect("net", "undefined: net", "rerun cell 11")
	if text, _ := os.ReadFile(filepath.Join(dir, "log")); string(text) != "once" {
		t.Errorf("the log has %q", text)
	}
}

// pass returns what some cells print in a pass of the session, and how many of them ran.
func (n *notebook) pass(sources ...string) (printed string, ran int) {
	var cells []kernel.Cell
	for i, source := range sources {
		cells = append(cells, kernel.Cell{Name: fmt.Sprint("cell ", i+1), Source: source})
	}
	p, err := n.Begin(n.t.Context(), "", cells, nil)
	must(err)
	for range cells {
		var text string
		err := p.Next(n.t.Context(), func() {}, func(o display.Output) {
			switch o := o.(type) {
			case display.Stream:
				text += o.Text
			case display.Erase:
				text = ""
			}
		})
		if printed += text; err != nil {
			printed += err.Error() + "\n"
		}
	}
	return printed, p.End(n.t.Context())
}

func TestPassesFollowAPackage(t *testing.T) {
	needWorkers(t)
	dir := t.TempDir()
	write(dir, "tank/tank.go", tank)
	n := open(t, dir)
	const data = "xs := []int{1, 2}"
	n.pass(data)
	if got, ran := n.pass(data, "import `./tank`", "fmt.Print(xs, tank.Size);"); got != "[1 2] 2" || ran != 2 {
		t.Errorf("after an import, %d cells ran and printed %q", ran, got)
	}
	cells := []string{
		data, "import `./tank`", "row, size := make([]int, tank.Size), func() int { return tank.Size }", "fmt.Println(row, xs)", "fmt.Println(size())",
		"fish := tank.Catch(`nemo`)", "fmt.Println(fish.Say(), len(tank.Caught()))",
	}
	edited := strings.NewReplacer("swims", "dives", "Size = 2", "Size = 3").Replace(tank)
	for _, text := range []string{tank, edited, tank + "var broken = missing\n", tank} {
		write(dir, "tank/tank.go", text)
		got, _ := n.pass(cells...)
		if want, _ := open(t, dir).pass(cells...); got != want {
			t.Errorf("got\n%s\nand from a fresh run\n%s", got, want)
		}
	}
	if _, ran := n.pass(cells...); ran != 0 {
		t.Errorf("with no edit, %d cells ran", ran)
	}
}
