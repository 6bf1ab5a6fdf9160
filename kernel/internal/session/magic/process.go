package magic

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/solution"
)

// programMagics run the programs that they name.
func programMagics() []string { return []string{"%check", "%replay"} }

// WithoutProcesses returns a cell's source with blank lines in place of those that need
// a process: its magics that run a program which cannot be interpreted, and with shell its shell lines.
func WithoutProcesses(source string, shell bool) string {
	var kept strings.Builder
	for {
		at := foreignLine(source)
		line, rest, _ := strings.Cut(source[at:], "\n")
		words := splitWords(line)
		if len(words) == 0 || words[0] == stdinMagic {
			return kept.String() + source
		}
		kept.WriteString(source[:at])
		switch {
		case shell && words[0][0] == '!' && !surelyGo().MatchString(strings.TrimSpace(line)):
			for strings.HasSuffix(strings.TrimSpace(line), ` \`) && rest != "" {
				kept.WriteString("\n")
				line, rest, _ = strings.Cut(rest, "\n")
			}
		case words[0] == "%%check" && slices.ContainsFunc(words[1:], needsProcess):
			return kept.String()
		case slices.Contains(programMagics(), words[0]) && slices.ContainsFunc(words[1:], needsProcess):
		default:
			kept.WriteString(line)
		}
		if strings.Contains(source[at:], "\n") {
			kept.WriteString("\n")
		}
		source = rest
	}
}

// needsProcess reports whether a magic's argument is a program that cannot be interpreted: one in
// another language than Go, or a helper of a check.
func needsProcess(word string) bool {
	option, _, _ := strings.Cut(word, "=")
	language, ok := solution.LanguageOf(word)
	return ok && language != solution.Go || slices.Contains([]string{"--against", "--gen", "--accept"}, option)
}
