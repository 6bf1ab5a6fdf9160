package livepage

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
)

// A Patch takes a page from one version to another. Its JSON is the type Patch in page.js.
type Patch struct {
	// Parts lists all the parts of the new version. It is nil if they are those of the old.
	Parts    []Part   `json:"parts,omitempty"`
	Marks    []Mark   `json:"marks,omitempty"`
	Running  bool     `json:"running"`
	Progress Progress `json:"progress"`
	Failure  string   `json:"failure"`
	// Panels lists the IDs of the page's panels of controls, in order.
	Panels []string `json:"panels,omitempty"`
	// Key, in a patch from nothing, is the [KeyOf] the page that the parts make up.
	Key string `json:"key,omitempty"`
}

// A Part is a stretch of the page: either one that the old version has, or a new one.
type Part struct {
	Old      *int   `json:"old,omitempty"` // its index there
	HTML     string `json:"html,omitempty"`
	IsOutput bool   `json:"isOutput,omitempty"`
}

// PatchFrom returns the patch for a page that has had the old version, or none if that is nil.
func (v *Version) PatchFrom(old *Version) Patch {
	patch := Patch{Marks: v.marks, Running: v.Running, Progress: v.progress, Failure: v.Failure, Panels: v.Panels()}
	if old == nil {
		old, patch.Key = &Version{}, KeyOf(export.Join(v.parts))
	}
	places := map[Part]int{}
	for i, p := range old.parts {
		places[Part{HTML: p.HTML, IsOutput: p.IsOutput}] = i
	}
	same := len(v.parts) == len(old.parts)
	for i, p := range v.parts {
		same = same && p.HTML == old.parts[i].HTML
		part := Part{HTML: p.HTML, IsOutput: p.IsOutput}
		if at, ok := places[part]; ok {
			part = Part{Old: &at}
		}
		patch.Parts = append(patch.Parts, part)
	}
	if same {
		patch.Parts = nil
	}
	return patch
}

// KeyOf returns what tells the text of one page from that of any other.
func KeyOf(page []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(page)) }

// Style is the style sheet for the marks.
//
//go:embed marks.css
var Style string

//go:embed *.js
var scripts embed.FS

// Script returns a JavaScript expression whose value is the function livePage of page.js.
func Script() string {
	var script strings.Builder
	script.WriteString("(() => {\n")
	for _, name := range []string{"tree", "scripts", "state", "panels", "page"} {
		source, _ := scripts.ReadFile(name + ".js") // it is embedded
		script.Write(source)
	}
	return script.String() + "return livePage;\n})()"
}
