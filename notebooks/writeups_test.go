package notebooks

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func codeCells(t *testing.T, name string) (sources []string) {
	t.Helper()
	n, err := document.ReadFile(name, textfile.Encoding{})
	testenv.Must(t, err)
	for _, c := range n.Cells {
		if c.Kind == document.Code {
			sources = append(sources, c.Source)
		}
	}
	return sources
}

var stringLiteral = regexp.MustCompile(`"[^"\n]*"`)

// A translation's code differs only in the strings that it puts in Korean.
func TestTranslationsHaveTheSameCode(t *testing.T) {
	for _, problem := range []string{"baby-shark", "wizard-shark"} {
		english, korean := codeCells(t, problem+".md"), codeCells(t, problem+".ko.md")
		if len(english) == 0 || len(english) != len(korean) {
			t.Fatalf("%s has %d cells in English and %d in Korean", problem, len(english), len(korean))
		}
		for i := range english {
			originals := stringLiteral.FindAllString(english[i], -1)
			restored := stringLiteral.ReplaceAllStringFunc(korean[i], func(literal string) string {
				if len(originals) == 0 {
					return literal
				}
				if strings.ContainsFunc(literal, isHangul) {
					literal = originals[0]
				}
				originals = originals[1:]
				return literal
			})
			if english[i] != restored {
				t.Errorf("%s, cell %d:\n%s\n\nin Korean:\n%s", problem, i+1, english[i], korean[i])
			}
		}
	}
}

func isHangul(r rune) bool { return unicode.Is(unicode.Hangul, r) }

var (
	svgTag      = regexp.MustCompile(`(?s)<style.*?</style>|<[^>]*>|&\w+;`)
	englishWord = regexp.MustCompile(`[A-Za-z]{2,}\d*`)
)

// requireKoreanPictures fails on any English in a picture or its description.
func requireKoreanPictures(t *testing.T, n *document.Notebook) {
	t.Helper()
	for _, c := range n.Cells {
		allowed := []string{"BFS", "int32", "int64"}
		if strings.HasPrefix(c.Source, "%%watch") { // Its picture quotes the code.
			allowed = append(allowed, englishWord.FindAllString(c.Source, -1)...)
		}
		for _, output := range c.Outputs {
			data, _ := output.(document.Data)
			text := data.Alt + svgTag.ReplaceAllString(string(data.Forms["image/svg+xml"]), " ")
			for _, word := range englishWord.FindAllString(text, -1) {
				if !slices.Contains(allowed, word) {
					t.Errorf("the picture of the cell at line %d says %q", c.Line, word)
				}
			}
		}
	}
}

// A wrong solution would not fail its notebook. These are interpreted, as they
// are for a reader without Go.
func TestWriteUpSolutionsAreAccepted(t *testing.T) {
	testenv.NeedSlow(t)
	t.Setenv("PATH", "")
	for _, problem := range []string{"baby-shark", "wizard-shark"} {
		magic, cells := "%%check "+problem+"\n", codeCells(t, problem+".md")
		i := slices.IndexFunc(cells, func(source string) bool { return strings.HasPrefix(source, magic) })
		if i < 0 {
			t.Fatalf("%s.md checks no solution", problem)
		}
		session, err := kernel.NewSession(kernel.Options{})
		testenv.Must(t, err)
		defer session.Close()
		source := "%%check --expect AC --time-limit 1m " + strings.TrimPrefix(cells[i], "%%check ")
		if err := session.Execute(t.Context(), kernel.Cell{Source: source}, func(display.Output) {}); err != nil {
			t.Errorf("%s: %v", problem, err)
		}
	}
}
