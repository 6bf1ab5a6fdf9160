package export

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
)

func TestLongTextIsFoldedAndWhole(t *testing.T) {
	var lines strings.Builder
	for i := range 200_000 {
		fmt.Fprintln(&lines, i+1)
	}
	for printed, pieces := range map[string][]string{
		lines.String():               {"<samp>1\n", "<summary>Lines 3499 to ", "<samp>3499\n", "</details>\n<pre", "200000</samp>"},
		strings.Repeat("상", 400_000): {"<summary>Lines 1 to 1<"},
		lines.String()[:maxOpenText]: {"!<details"},
	} {
		page := reportOf(t, notebook(code("", document.Stream{Text: printed})), Options{})
		expect(t, page, pieces...)
		var shown strings.Builder
		for _, m := range regexp.MustCompile(`<samp>([^<]*)`).FindAllStringSubmatch(page, -1) {
			shown.WriteString(m[1])
		}
		if strings.ReplaceAll(shown.String(), "\n", "") != strings.ReplaceAll(printed, "\n", "") {
			t.Errorf("the page has %d bytes of %d", shown.Len(), len(printed))
		}
	}
}
