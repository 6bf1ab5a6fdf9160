package prose

import (
	"bytes"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

const (
	tagPattern = `</?[a-z](?:[^<>"']|"[^"]*"|'[^']*')*>`
	// opaquePattern matches the parts of HTML in which "<" starts no tag.
	opaquePattern = `<!--.*?(?:-->|$)|<script\b.*?(?:</script>|$)|<style\b.*?(?:</style>|$)|<textarea\b.*?(?:</textarea>|$)`
)

var (
	tagOrOpaque = regexp.MustCompile(`(?is)` + opaquePattern + `|` + tagPattern)
	notText     = regexp.MustCompile(`(?is)` + opaquePattern + `|<pre\b.*?(?:</pre>|$)|<code\b.*?(?:</code>|$)|` + tagPattern)
	linkingTag  = regexp.MustCompile(`(?i)^<(a|img|source|video|audio|track|iframe|embed|object)\s`)
	// srcsetAddress matches each address in "a.png 1x, b.png 2x".
	srcsetAddress = regexp.MustCompile(`(^|,\s*)([^\s,]\S*[^\s,])`)
	attribute     = regexp.MustCompile(`([\w-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s"'<>]+)`)
)

// A Link is an address in a link or an image, in Markdown or in HTML.
type Link struct {
	Place
	Address string
	Image   bool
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
	for _, node := range nodes {
		link.Image = link.Image || node.Kind() == ast.KindImage
	}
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

func relinkTags(source []byte, s span, linker func(l Link, offset int) string) []edit {
	var edits []edit
	for _, tag := range find(tagOrOpaque, source, s) {
		element := linkingTag.FindSubmatch(source[tag.start:tag.end])
		if element == nil {
			continue
		}
		for _, m := range attribute.FindAllSubmatchIndex(source[tag.start:tag.end], -1) {
			name := strings.ToLower(string(source[tag.start+m[2] : tag.start+m[3]]))
			value := span{tag.start + m[4], tag.start + m[5]}
			link := Link{Address: html.UnescapeString(strings.Trim(string(source[value.start:value.end]), `"'`))}
			link.Image = name == "poster" || bytes.EqualFold(element[1], []byte("img"))
			address := link.Address
			switch name {
			case "src", "href", "data", "poster":
				address = linker(link, value.start)
			case "srcset":
				address = srcsetAddress.ReplaceAllStringFunc(address, func(match string) string {
					parts := srcsetAddress.FindStringSubmatch(match)
					return parts[1] + linker(Link{Address: parts[2], Image: true}, value.start)
				})
			}
			if address != link.Address {
				edits = append(edits, edit{value, `"` + html.EscapeString(address) + `"`})
			}
		}
	}
	return edits
}

// find returns the matches of a pattern within a span.
func find(pattern *regexp.Regexp, source []byte, s span) []span {
	var found []span
	for _, m := range pattern.FindAllIndex(source[s.start:s.end], -1) {
		found = append(found, span{s.start + m[0], s.start + m[1]})
	}
	return found
}
