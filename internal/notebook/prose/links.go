package prose

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

const (
	tagPattern = `</?[a-z](?:[^<>"']|"[^"]*"|'[^']*')*>`
	// opaquePattern matches the parts of HTML in which "<" starts no tag.
	opaquePattern  = `<!--.*?(?:-->|$)|<script\b.*?(?:</script>|$)|<style\b.*?(?:</style>|$)|<textarea\b.*?(?:</textarea>|$)`
	notTextPattern = `(?is)` + opaquePattern + `|<pre\b.*?(?:</pre>|$)|<code\b.*?(?:</code>|$)|` + tagPattern
)

var (
	tagOrOpaque = text.LazyRegexp(`(?is)` + opaquePattern + `|` + tagPattern)
	notText     = text.LazyRegexp(notTextPattern)
	startTag    = text.LazyRegexp(`(?is)^<([a-z][\w-]*)(?:[^<>"']|"[^"]*"|'[^']*')*>`)
	attribute   = text.LazyRegexp(`([\w-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s"'<>]+)`)

	// In these two, whichever group matches is an address.
	srcsetAddress = text.LazyRegexp(`(?:^|,)\s*([^\s,]\S*[^\s,])`)
	cssAddress    = text.LazyRegexp(`(?i)/\*(?s:.*?)\*/|` +
		`(?:\burl\(|@import|image-set\(|\dx\s*,)\s*(?:"([^"\n]*)"|'([^'\n]*)'|&(?:quot|apos|#3[49]);(.*?)&(?:quot|apos|#3[49]);)|\burl\(\s*([^\s"'()]+)`)
)

// A Link is an address in Markdown, in HTML or in CSS.
type Link struct {
	Place
	Address string
	// Loaded is set if the file is a part of the page, and not a place to go to.
	Loaded bool
	// Image is set if it is loaded as a picture, whatever its name.
	Image bool
}

// A Linker returns the address that a link should have. One that differs from
// the link's own must hold no space, parenthesis or backslash.
type Linker func(Link) string

// Relink passes each address through the linker, ahead of [Doc.HTML] or
// [Doc.Markdown]. Code holds no addresses.
func (d *Doc) Relink(linker Linker) {
	var definitions []*ast.LinkReferenceDefinition
	users := map[string][]ast.Node{} // of each label
	d.walk(func(node ast.Node) {
		switch node := node.(type) {
		case *ast.LinkReferenceDefinition:
			definitions = append(definitions, node)
		case *ast.Link, *ast.Image:
			if _, reference := targetOf(node); reference != nil {
				label := util.ToLinkReference(reference.Value)
				users[label] = append(users[label], node)
			} else {
				d.relink(d.spans[node], []ast.Node{node}, linker)
			}
		case *ast.HTMLBlock, *ast.RawHTML:
			d.relinks = append(d.relinks, relinkTags(d.source, extent(node), func(l Link, offset int) string {
				l.Place = d.placeOf(offset)
				return linker(l)
			})...)
		}
	})
	for _, definition := range definitions {
		label, s := util.ToLinkReference(definition.Label), extent(definition)
		if nodes := users[label]; nodes != nil {
			s.start += max(0, bytes.Index(d.source[s.start:s.end], []byte("]:")))
			d.relink(s, nodes, linker)
			delete(users, label)
		}
	}
	sortEdits(d.relinks)
}

func targetOf(node ast.Node) (destination *[]byte, reference *ast.ReferenceLink) {
	if image, ok := node.(*ast.Image); ok {
		return &image.Destination, image.Reference
	}
	link := node.(*ast.Link)
	return &link.Destination, link.Reference
}

// relink handles the address of some links or images. It is written in the span,
// which starts at the "](" or "]:" before it.
func (d *Doc) relink(s span, nodes []ast.Node, linker Linker) {
	written, _ := targetOf(nodes[0])
	length, at := len(*written), bytes.Index(d.source[s.start+2:], *written)
	if at < 0 || length == 0 {
		return
	}
	at += s.start + 2
	link := Link{Place: d.placeOf(at), Address: string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(*written))))}
	link.Image = slices.ContainsFunc(nodes, func(node ast.Node) bool { return node.Kind() == ast.KindImage })
	link.Loaded = link.Image
	if address := linker(link); address != link.Address {
		old := span{at, at + length}
		if d.source[old.start-1] == '<' {
			old = span{old.start - 1, old.end + 1}
		}
		d.relinks = append(d.relinks, edit{old, address})
		for _, node := range nodes {
			destination, _ := targetOf(node)
			*destination = []byte(address)
		}
	}
}

// RelinkHTML passes each address in a fragment of HTML through the linker. The
// links have no place.
func RelinkHTML(markup []byte, linker Linker) string {
	all := span{0, len(markup)}
	return apply(markup, all, relinkTags(markup, all, func(l Link, _ int) string { return linker(l) }))
}

// RelinkCSS is [RelinkHTML] for a style sheet.
func RelinkCSS(sheet []byte, linker Linker) string {
	all := span{0, len(sheet)}
	r := tagRelinker{source: sheet, linker: func(l Link, _ int) string { return linker(l) }}
	r.each(cssAddress(), all, Link{Loaded: true}, false)
	return apply(sheet, all, r.edits)
}

// A tagRelinker collects the edits to the addresses in some HTML.
type tagRelinker struct {
	source []byte
	linker func(l Link, offset int) string
	edits  []edit
}

func relinkTags(source []byte, s span, linker func(l Link, offset int) string) []edit {
	r := tagRelinker{source: source, linker: linker}
	for _, part := range find(tagOrOpaque(), source, s) {
		tag := startTag().FindSubmatch(source[part.start:part.end])
		if tag == nil {
			continue
		}
		element := strings.ToLower(string(tag[1]))
		for _, m := range attribute().FindAllSubmatchIndex(tag[0], -1) {
			r.attribute(element, strings.ToLower(string(tag[0][m[2]:m[3]])), span{part.start + m[4], part.start + m[5]})
		}
		if element == "style" {
			r.each(cssAddress(), span{part.start + len(tag[0]), part.end}, Link{Loaded: true}, false)
		}
	}
	return r.edits
}

func (r *tagRelinker) attribute(element, name string, value span) {
	unquoted := value
	if c := r.source[value.start]; c == '"' || c == '\'' {
		unquoted = span{value.start + 1, value.end - 1}
	}
	link := Link{Loaded: true}
	switch {
	case name == "style":
		r.each(cssAddress(), unquoted, link, true)
		return
	case name == "srcset":
		r.each(srcsetAddress(), unquoted, Link{Loaded: true, Image: true}, true)
		return
	case name == "href" && (element == "a" || element == "area"):
		link.Loaded = false
	case name == "poster", name == "background", name == "src" && element == "img", name == "href" && element == "image":
		link.Image = true
	case name == "src", name == "href" && element == "link", name == "data" && element == "object":
	default:
		return
	}
	link.Address = html.UnescapeString(string(r.source[unquoted.start:unquoted.end]))
	if address := r.linker(link, value.start); address != link.Address {
		r.edits = append(r.edits, edit{value, `"` + html.EscapeString(address) + `"`})
	}
}

// each relinks the addresses that a pattern finds in a span.
func (r *tagRelinker) each(pattern *regexp.Regexp, s span, link Link, inAttribute bool) {
	for _, m := range pattern.FindAllSubmatchIndex(r.source[s.start:s.end], -1) {
		group := slices.IndexFunc(m[2:], func(offset int) bool { return offset >= 0 })
		if group < 0 {
			continue
		}
		written := span{s.start + m[2+group], s.start + m[3+group]}
		if link.Address = string(r.source[written.start:written.end]); inAttribute {
			link.Address = html.UnescapeString(link.Address)
		}
		if strings.HasPrefix(link.Address, "#") { // such as a gradient of an SVG
			continue
		}
		if address := r.linker(link, written.start); address != link.Address {
			if inAttribute {
				address = html.EscapeString(address)
			}
			r.edits = append(r.edits, edit{written, address})
		}
	}
}

// find returns the matches of a pattern within a span.
func find(pattern *regexp.Regexp, source []byte, s span) []span {
	matches := pattern.FindAllIndex(source[s.start:s.end], -1)
	return lists.Map(matches, func(m []int) span { return span{s.start + m[0], s.start + m[1]} })
}
