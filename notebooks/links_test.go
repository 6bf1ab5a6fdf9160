package notebooks

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestManualLinksLeadSomewhere(t *testing.T) {
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	link := regexp.MustCompile(`\]\(([^):#]+)[)#]`)
	for _, page := range manual(t) {
		for _, m := range link.FindAllSubmatch(code.ReplaceAll(read(t, page), nil), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(m[1]))); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	readme := string(read(t, "../README.md"))
	for _, page := range manual(t) {
		if link := strings.TrimPrefix(filepath.ToSlash(page), "../"); link != "README.md" && !strings.Contains(readme, "]("+link+")") {
			t.Errorf("the README does not link to %s", link)
		}
	}
}
