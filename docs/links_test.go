package docs

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// A page is a parsed Markdown file.
type page struct {
	source []byte
	root   ast.Node
}

func parse(t *testing.T, name string) page {
	t.Helper()
	source := []byte(testenv.ReadFile(t, name))
	return page{source, goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))}
}

// nodes yields the page's nodes in the order of its text.
func (p page) nodes(yield func(ast.Node) bool) {
	_ = ast.Walk(p.root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && !yield(node) {
			return ast.WalkStop, nil
		}
		return ast.WalkContinue, nil
	})
}

// links returns the targets of the page's links and images.
func (p page) links() (targets []string) {
	for node := range p.nodes {
		switch n := node.(type) {
		case *ast.Link:
			targets = append(targets, string(n.Destination))
		case *ast.Image:
			targets = append(targets, string(n.Destination))
		}
	}
	return targets
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// anchors returns the names that GitHub gives to the page's headings.
func (p page) anchors() (names []string) {
	for node := range p.nodes {
		if heading, ok := node.(*ast.Heading); ok {
			title := strings.ToLower(string(heading.Lines().Value(p.source)))
			base := strings.ReplaceAll(notInAnchor.ReplaceAllString(title, ""), " ", "-")
			name := base
			for n := 1; slices.Contains(names, name); n++ {
				name = base + "-" + strconv.Itoa(n)
			}
			names = append(names, name)
		}
	}
	return names
}

// markdownFiles lists the Markdown under a folder, but for test data and hidden folders.
func markdownFiles(t *testing.T, folder string) (names []string) {
	t.Helper()
	err := filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != folder && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return filepath.SkipDir
		case filepath.Ext(name) == ".md":
			names = append(names, name)
		}
		return nil
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("no Markdown in %s: %v", folder, err)
	}
	return names
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, name := range markdownFiles(t, "..") {
		for _, link := range parse(t, name).links() {
			address, err := url.Parse(link)
			if err != nil {
				t.Errorf("%s: %v", name, err)
				continue
			}
			if address.IsAbs() {
				continue
			}
			target := name
			if address.Path != "" {
				target = filepath.Join(filepath.Dir(name), address.Path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is not there", name, link)
			} else if address.Fragment != "" && !slices.Contains(parse(t, target).anchors(), address.Fragment) {
				t.Errorf("%s links to %s, which is no heading", name, link)
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	links := parse(t, "../README.md").links()
	for _, name := range markdownFiles(t, ".") {
		if link := "docs/" + filepath.ToSlash(name); !slices.Contains(links, link) {
			t.Errorf("the README does not link to %s", link)
		}
	}
}
