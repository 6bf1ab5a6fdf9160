package magic

import "strings"

// NameBefore returns the start of a magic's name that ends at offset.
func NameBefore(source string, offset int) (word string, ok bool) {
	lineStart := strings.LastIndexByte(source[:offset], '\n') + 1
	word = strings.TrimLeft(source[lineStart:offset], " \t")
	start, isGo := GoStart(source[:lineStart])
	code, _, _ := firstLine(source[start:lineStart])
	return word, isGo && code == "" && strings.HasPrefix(word, "%") && !strings.ContainsAny(word, " \t")
}

// FileBefore returns the start of the file name that ends at offset, on a line of %include.
func FileBefore(source string, offset int) (prefix string, ok bool) {
	line := source[strings.LastIndexByte(source[:offset], '\n')+1 : offset]
	prefix, ok = strings.CutPrefix(strings.TrimLeft(line, " \t"), includeMagic+" ")
	return strings.TrimLeft(prefix, ` "'`), ok
}

// Complete lists the magics whose names start with word, or with one % more.
func Complete(word string) (names []string) {
	for _, m := range all() {
		if strings.HasPrefix(m.name, word) || strings.HasPrefix(m.name, "%"+word) {
			names = append(names, m.name)
		}
	}
	return names
}

// Inspect returns the help of the magic on the line that holds offset, or "".
func Inspect(source string, offset int) string {
	head, _, _ := firstLine(source[strings.LastIndexByte(source[:offset], '\n')+1:])
	name, _, _ := strings.Cut(head, " ")
	return describe(name)
}

func describe(name string) string {
	m, ok := lookup(name)
	if !ok {
		return ""
	}
	return m.usage() + "\n\n" + m.help
}
