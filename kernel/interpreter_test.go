package kernel_test

import (
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func TestTimeNamesWhatWasLeftToYaegi(t *testing.T) {
	const cell = "%%time\nfunc square(n int) int { return n * n }\nfor i := range 3 { square(i) }"
	for interpreter, want := range map[string]string{
		"":      "",
		"yaegi": "Left to yaegi, which is slower, because SHARKBOOK_INTERPRETER is yaegi: square, the statement at cell 1:3\n",
	} {
		t.Setenv("SHARKBOOK_INTERPRETER", interpreter)
		session, err := kernel.NewSession(kernel.Options{})
		testenv.Must(t, err)
		var printed string
		err = session.Execute(t.Context(), kernel.Cell{Source: cell}, func(o display.Output) {
			if stream, ok := o.(display.Stream); ok {
				printed += stream.Text
			}
		})
		session.Close()
		if _, got, _ := strings.Cut(printed, "\n"); err != nil || got != want {
			t.Errorf("with %q: got %q, %v; want %q after the time", interpreter, printed, err, want)
		}
	}
}

func TestUnknownInterpreterIsAnError(t *testing.T) {
	t.Setenv("SHARKBOOK_INTERPRETER", "yeagi")
	_, err := kernel.NewSession(kernel.Options{})
	testenv.Fails(t, err, `SHARKBOOK_INTERPRETER is "yeagi"`)
}
