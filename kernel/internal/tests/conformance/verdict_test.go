package conformance

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
)

type verdict string

const (
	right         verdict = "right"
	refused       verdict = "refused"
	failedLoudly  verdict = "failed loudly"
	silentlyWrong verdict = "silently wrong"
)

// A finding is how a program fared as a cell.
type finding struct {
	verdict verdict
	kind    string // of the cell's error, if any
	detail  string // the error, or the first difference
}

func openSession(dir string) (*kernel.Session, error) {
	return kernel.NewSession(kernel.Options{Dir: dir, Display: display.Options{TextOnly: true}})
}

// judge runs cells that should succeed and print want, on stdout and stderr
// together.
func judge(session *kernel.Session, cells []string, want string, limit time.Duration) finding {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	var got strings.Builder
	var err error
	printed := 0 // before the last cell
	for i := 0; i < len(cells) && err == nil; i++ {
		printed = got.Len()
		err = session.Execute(ctx, kernel.Cell{Name: fmt.Sprint("cell ", i+1), Source: cells[i]}, func(out display.Output) {
			if stream, ok := out.(display.Stream); ok {
				got.WriteString(stream.Text)
			}
		})
	}
	switch {
	case err == nil && got.String() == want:
		return finding{verdict: right}
	case err == nil:
		return finding{verdict: silentlyWrong, detail: firstDifference(got.String(), want)}
	case kindOf(err) == eval.KindUnsupported && got.Len() == printed:
		return finding{verdict: refused, detail: err.Error()}
	}
	return finding{verdict: failedLoudly, kind: kindOf(err), detail: err.Error()}
}

func kindOf(err error) string {
	if failure, ok := errors.AsType[*kernel.Error](err); ok {
		return failure.Kind
	}
	return "session"
}

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.SplitAfter(got, "\n"), strings.SplitAfter(want, "\n")
	i := 0
	for i < len(gotLines)-1 && i < len(wantLines)-1 && gotLines[i] == wantLines[i] {
		i++
	}
	return fmt.Sprintf("line %d is %.200q, want %.200q", i+1, gotLines[i], wantLines[i])
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// A comparison that found everything right would prove nothing.
func TestVerdicts(t *testing.T) {
	session, err := openSession(t.TempDir())
	testenv.Must(t, err)
	defer session.Close()
	for source, want := range map[string]verdict{
		`func main() { fmt.Print(1); println(2) }`:    right,
		`func main() { fmt.Print(12) }`:               silentlyWrong,
		`func main() { fmt.Println(12); os.Exit(1) }`: failedLoudly,
		`func main() { panic(12) }`:                   failedLoudly,
		`import "unsafe"; func main() {}`:             refused,
	} {
		if got := judge(session, []string{source}, "12\n", time.Minute); got.verdict != want {
			t.Errorf("%s is %s, want %s: %s", source, got.verdict, want, got.detail)
		}
	}
}
