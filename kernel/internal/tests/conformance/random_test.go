package conformance

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/tests/conformance/randprog"
)

var (
	programCount = flag.Int("programs", 0, "how many random programs to compare (default 40, or 4 with -short)")
	firstSeed    = flag.Uint64("seed", 0, "the seed of the first random program or history")
	shrinkCount  = flag.Int("shrink", 1, "how many of the programs that differ to shrink")
)

const batchSize = 100

// generate returns the programs of consecutive seeds.
func generate(t *testing.T, lib *library.Library, first uint64, n int) []string {
	t.Helper()
	programs := make([]string, n)
	for i := range programs {
		seed := first + uint64(i)
		source, err := randprog.Generate(seed)
		if err == nil {
			err = typeCheck(lib, source)
		}
		if err != nil {
			t.Fatalf("seed %d: the generator is wrong: %v; see %s", seed, err, save(t, seed, source))
		}
		programs[i] = source
	}
	return programs
}

// save writes a program to a file that outlives the test.
func save(t *testing.T, seed uint64, source string) string {
	t.Helper()
	file, err := os.CreateTemp("", fmt.Sprintf("seed%d-*.go", seed))
	testenv.Must(t, err)
	defer file.Close()
	if _, err := file.WriteString(source); err != nil {
		t.Fatal(err)
	}
	return file.Name()
}

// A form is a way to give a program to the kernel.
type form struct {
	name  string
	cells func(source string) ([]string, error)
}

func forms() []form {
	return []form{
		{"program", func(source string) ([]string, error) { return []string{source}, nil }},
		{"notebook", randprog.Cells},
	}
}

// judge uses a new session, so that a finding depends on the program alone.
func (f form) judge(t *testing.T, source, want string, limit time.Duration) finding {
	cells, err := f.cells(source)
	testenv.Must(t, err)
	session, err := kernel.NewSession(kernel.Options{})
	testenv.Must(t, err)
	defer session.Close()
	return judge(session, cells, want, limit)
}

// file returns the program in this form, as the run command reads it.
func (f form) file(source string, found finding) string {
	comment := "// " + strings.ReplaceAll(fmt.Sprintf("%s: %s", found.verdict, found.detail), "\n", "\n// ") + "\n"
	if cells, _ := f.cells(source); len(cells) > 1 {
		return "// %%\n" + comment + strings.Join(cells, "\n\n// %%\n")
	}
	return comment + source
}

// TestRandom holds random programs to more than "right or refused": they are
// ordinary Go, so all must be right, whole and cut into cells.
func TestRandom(t *testing.T) {
	count := *programCount
	if count == 0 {
		if count = 40; testing.Short() {
			count = 4
		}
	}
	lib, failures := library.New(), 0
	for done := 0; done < count; done += batchSize {
		first := *firstSeed + uint64(done)
		programs := generate(t, lib, first, min(batchSize, count-done))
		for i, want := range compileAndRun(t, programs, time.Minute) {
			seed, source := first+uint64(i), programs[i]
			if want.err != nil {
				t.Fatalf("seed %d: the compiler's build fails: %v; see %s", seed, want.err, save(t, seed, source))
			}
			for _, f := range forms() {
				found := f.judge(t, source, want.output, time.Minute)
				if found.verdict == right {
					continue
				}
				if failures++; failures <= *shrinkCount {
					source, found = f.shrink(t, lib, source, found)
				}
				t.Errorf("seed %d as a %s: %s: %s; see %s", seed, f.name, found.verdict, firstLine(found.detail), save(t, seed, f.file(source, found)))
				break
			}
		}
	}
	t.Logf("%d programs, %d right", count, count-failures)
}

// shrink keeps the way in which the program fails, lest it slip to another fault.
func (f form) shrink(t *testing.T, lib *library.Library, source string, original finding) (string, finding) {
	findings := map[string]finding{source: original}
	source = randprog.Shrink(source, func(programs []string) []bool {
		fresh := slices.DeleteFunc(slices.Clone(programs), func(p string) bool {
			_, known := findings[p]
			return known || typeCheck(lib, p) != nil
		})
		for i, want := range compileAndRun(t, fresh, time.Second) {
			findings[fresh[i]] = finding{}
			if want.err == nil && !address.MatchString(want.output) {
				findings[fresh[i]] = f.judge(t, fresh[i], want.output, 5*time.Second)
			}
		}
		fails := make([]bool, len(programs))
		for i, p := range programs {
			fails[i] = findings[p].verdict == original.verdict && findings[p].kind == original.kind
		}
		return fails
	})
	return source, findings[source]
}

// address matches what a careless cut can make a program print.
var address = regexp.MustCompile(`0x[0-9a-f]{9,12}\b`)

// The generator keeps its promises, or a difference would mean nothing.
func TestProgramsAreDeterministic(t *testing.T) {
	lib := library.New()
	n := cmp.Or(*programCount, 5)
	programs := generate(t, lib, *firstSeed, n)
	if !slices.Equal(programs, generate(t, lib, *firstSeed, n)) {
		t.Error("a seed gave two programs")
	}
	answers := compileAndRun(t, slices.Concat(programs, programs), time.Minute)
	for i, first := range answers[:n] {
		seed := *firstSeed + uint64(i)
		if second := answers[n+i]; first.err != nil || first.output == "" || first.output != second.output {
			t.Errorf("seed %d: %v, %s; see %s", seed, first.err, firstDifference(first.output, second.output), save(t, seed, programs[i]))
		}
	}
}

func TestShrink(t *testing.T) {
	lib := library.New()
	source := generate(t, lib, 1, 1)[0]
	source = strings.Replace(source, "func main() {", "func main() {\nif true { println(1 + 123456) }", 1)
	got := randprog.Shrink(source, func(programs []string) []bool {
		fails := make([]bool, len(programs))
		for i, p := range programs {
			fails[i] = strings.Contains(p, "123456") && typeCheck(lib, p) == nil
		}
		return fails
	})
	if want := "func main() { println(123456) }"; !strings.HasSuffix(strings.Join(strings.Fields(got), " "), "() "+want) {
		t.Errorf("shrunk to\n%s", got)
	}
}
