package export

import (
	"fmt"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/prose"
)

// A Site is a place that posts are written for.
type Site struct {
	// Name is what users call it on the command line.
	Name    string
	title   string
	dialect prose.Dialect
	// hostsFiles is set if a post is a file among others, and not text to paste
	// into an editor that has its own field for the title.
	hostsFiles bool
	// needsAnchors is set if headings may lack our ids there.
	needsAnchors bool
	// keepsColours is set if the style of a span survives there.
	keepsColours bool
}

// Sites lists the sites.
func Sites() []*Site {
	return []*Site{
		{Name: "velog", title: "Velog", dialect: prose.Dialect{Velog: true}, needsAnchors: true, keepsColours: true},
		{Name: "github", title: "GitHub", dialect: prose.Dialect{Math: prose.GitHub}, hostsFiles: true},
		{Name: "tistory", title: "Tistory", dialect: prose.Dialect{Math: prose.PageScript, BreaksLines: true, NoFootnotes: true}, needsAnchors: true, keepsColours: true},
	}
}

// remind tells what is left to do by hand before the post is published.
func (p *post) remind() {
	if p.Remind == nil || p.Site == nil && p.ImageBase == "" {
		return
	}
	step := func(applies bool, format string, args ...any) {
		if applies {
			p.Remind(fmt.Sprintf(format, args...))
		}
	}
	pictures, others := p.needed.pictures, p.needed.others
	if p.ImageBase != "" {
		step(len(pictures) > 0, "Upload to %s: %s", p.ImageBase, strings.Join(pictures, ", "))
		pictures = nil
	}
	files := strings.Join(append(pictures, others...), ", ")
	switch {
	case p.Site == nil:
		step(true, "Publish %s", p.name)
		step(files != "", "Keep with it, at these paths: %s", files)
	case p.Site.hostsFiles:
		step(true, "Commit %s", p.name)
		step(files != "", "Commit with it, at these paths: %s", files)
	default:
		step(true, "Paste %s into %s's Markdown editor", p.name, p.Site.title)
		step(p.header.Title != "", "Enter the title: %s", p.header.Title)
		step(p.header.Description != "", "Enter the description: %s", p.header.Description)
		step(len(p.header.Tags) > 0, "Enter the tags: %s", strings.Join(p.header.Tags, ", "))
		step(len(pictures) > 0, "Upload these pictures, and put their addresses in the post (or host them, and use --image-base): %s", strings.Join(pictures, ", "))
		step(len(others) > 0, "Upload these files, and put their addresses in the post: %s", strings.Join(others, ", "))
		step(p.hasFormulas && p.dialect.Math == prose.PageScript,
			"Add MathJax or KaTeX to the blog's skin, with $ as a delimiter: %s itself draws no formulas", p.Site.title)
	}
}
