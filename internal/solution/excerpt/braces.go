package excerpt

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

const (
	identifier = `[\pL_$][\pL\pN_$]*`
	// literal matches strings, characters, and numbers with digit separators.
	literal = `(?s:\bR"\w*\(.*?\)\w*")|(?s:""".*?""")|"(?:\\.|[^"\\\n])*"|\b\d\w*(?:'\w+)+|'(?:\\.|[^'\\\n])*'`
)

var (
	// notCode matches comments, literals and the preprocessor's lines.
	notCode = text.LazyRegexp(`//(?:\\\n|.)*|(?s:/\*.*?\*/)|` + literal + `|(?m:^[ \t]*#(?:\\\n|.)*)`)
	// otherBranch matches the branches of an #if after its first.
	otherBranch = text.LazyRegexp(`(?ms)^[ \t]*#[ \t]*(?:else|elif)\b.*?^[ \t]*#[ \t]*endif`)
	accessLabel = text.LazyRegexp(`\b(?:public|protected|private)\s*:`)
	// decoration matches what may come before a name, and has brackets or keywords of its own.
	decoration = text.LazyRegexp(`@[\w.]+(?:\s*\([^()]*\))?|\btemplate\s*<(?:[^<>]|<[^<>]*>)*>|\b(?:__attribute__|decltype)\s*\((?:[^()]|\([^()]*\))*\)`)

	typeHeader     = text.LazyRegexp(`^[^(=]*?\b(?:enum\s+class|class|struct|union|enum|interface|namespace)\b\s*(` + identifier + `)?[^(=]*$`)
	recordHeader   = text.LazyRegexp(`\brecord\s+(` + identifier + `)\s*[<(]`)
	lambdaHeader   = text.LazyRegexp(`(` + identifier + `)\s*=\s*(?:\[[^\[\]]*\]|(?:async\s+)?(?:function\b|(?:\([^()]*\)|\w+)\s*=>\s*$))`)
	functionHeader = text.LazyRegexp(`^(?:[^(=<]|<[^<>]*(?:<[^<>]*>[^<>]*)*>)*?((?:` + identifier + `::)*(?:operator\s*(?:\(\)|[^\s(]+)|~?` + identifier + `))\s*\(`)
	// memberInitializer matches a constructor's header up to a brace that initializes a member.
	memberInitializer = text.LazyRegexp(`(?s)\)\s*:.*[\pL\pN_>]\s*$`)
	typedefName       = text.LazyRegexp(`^\s*(` + identifier + `)?[^;{}()\n]*;`)
)

// A braceReader finds the definitions of C, C++, Java or JavaScript.
type braceReader struct {
	code string // the source, with all but its code blanked
	all  []definition
}

// braceDefinitions lists the functions, types and named lambdas.
func braceDefinitions(source string) []definition {
	code := blank(source, notCode())
	if strings.Count(code, "{") != strings.Count(code, "}") { // both branches of an #if open a brace
		code = blank(blank(source, otherBranch()), notCode())
	}
	r := &braceReader{code: blank(code, accessLabel())}
	r.read(0, len(code), "", false, 0)
	return r.all
}

// read finds the definitions between two offsets, whose names start with prefix.
func (r *braceReader) read(from, to int, prefix string, inFunction bool, depth int) {
	const maxDepth = 32
	if depth > maxDepth {
		return
	}
	start := from // of the present declaration or statement
	for i := from; i < to; i++ {
		switch r.code[i] {
		case ';':
			start = i + 1
		case '(', '[':
			i = r.closing(i, to)
		case '{':
			header, end := r.code[start:i], r.closing(i, to)
			if !inFunction && memberInitializer().MatchString(header) {
				i = end
				continue
			}
			name, isType := nameOf(blank(header, decoration()), inFunction)
			d := definition{start: i - len(strings.TrimLeftFunc(header, unicode.IsSpace)), end: min(end+1, to)}
			if after := typedefName().FindStringSubmatch(r.code[d.end:to]); after != nil && (isType || strings.TrimSpace(after[0]) == ";") {
				if d.end += len(after[0]); strings.Contains(header, "typedef") {
					name = cmp.Or(after[1], name)
				}
			}
			inner := prefix
			if name != "" {
				d.name = prefix + name
				r.all, inner = append(r.all, d), d.name+"."
			}
			r.read(i+1, end, inner, !isType && (inFunction || name != "" || !strings.Contains(header, "extern")), depth+1)
			i, start = d.end-1, d.end
		}
	}
}

// closing returns the offset of the bracket that closes the one at open, or limit.
func (r *braceReader) closing(open, limit int) int {
	depth := 0
	for i := open; i < limit; i++ {
		if depth += nesting(rune(r.code[i])); depth == 0 {
			return i
		}
	}
	return limit
}

// nameOf returns the name that the text before a brace defines, or "".
func nameOf(header string, inFunction bool) (name string, isType bool) {
	if match := lambdaHeader().FindStringSubmatch(header); match != nil {
		return match[1], false
	}
	for _, pattern := range []*regexp.Regexp{typeHeader(), recordHeader()} {
		if match := pattern.FindStringSubmatch(header); match != nil {
			return match[1], true
		}
	}
	if match := functionHeader().FindStringSubmatch(header); match != nil && !inFunction {
		return strings.NewReplacer("::", ".", " ", "").Replace(match[1]), false
	}
	return "", false
}
