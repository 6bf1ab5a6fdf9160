package nbpicture_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/nbpicture"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

func TestTablesSurviveLabsExport(t *testing.T) {
	type fish struct {
		Name string
		Size int
	}
	markup := sim.NewTable(slices.Repeat([]fish{{"a\n<th>", 3}, {"상어 $1", 12345}}, 20)).HTML()
	standIn, script, _ := nbpicture.Split(display.Bundle{Forms: map[string][]byte{display.MIMEHTML: []byte(markup)}})

	// These are among the tags that nbconvert's filter clean_html keeps.
	exported := regexp.MustCompile(`</?(b|code|div|pre|span)\b[^>]*>`).ReplaceAllString(
		strings.ReplaceAll(string(standIn.Forms[display.MIMEHTML]), "</div>", "\n"), "")
	const start = "Name       Size  \na ↵ &lt;th&gt;      3  \n상어 $1   12345  \n"
	if !strings.HasPrefix(exported, start) || !strings.HasSuffix(exported, "\n40 rows, 20 not shown\n") || strings.Contains(exported, "<") {
		t.Errorf("the export would read:\n%s", exported)
	}
	if joined, _ := nbpicture.Join(standIn, script); string(joined.Forms[display.MIMEHTML]) != markup {
		t.Errorf("a report would get:\n%s", joined.Forms[display.MIMEHTML])
	}
}

func TestOnlyLongTextWrapsInAStandIn(t *testing.T) {
	type remark struct {
		Count int
		Text  string
	}
	markup := sim.NewTable([]remark{{1234567890, "short"}, {1, strings.Repeat("long ", 20)}}).HTML()
	standIn, _, _ := nbpicture.Split(display.Bundle{Forms: map[string][]byte{display.MIMEHTML: []byte(markup)}})
	got := string(standIn.Forms[display.MIMEHTML])
	wrapping := regexp.MustCompile(`white-space:normal[^>]*>(\w*)`).FindAllStringSubmatch(got, -1)
	if !strings.Contains(got, "white-space:nowrap") || len(wrapping) != 1 || wrapping[0][1] != "long" {
		t.Errorf("the stand-in is:\n%s", got)
	}
}
