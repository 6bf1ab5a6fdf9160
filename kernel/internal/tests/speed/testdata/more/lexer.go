// A lexer over runes, and a count of words that is sorted by a type's own methods.
package main

import (
	"fmt"
	"sort"
	"strings"
	"unicode"
)

type Kind int

const (
	Word Kind = iota
	Number
	Mark
)

type Token struct {
	Kind Kind
	Text string
}

func lex(text string) (tokens []Token) {
	runes := []rune(text)
	for i := 0; i < len(runes); {
		start := i
		switch r := runes[i]; {
		case unicode.IsSpace(r):
			i++
		case unicode.IsLetter(r):
			for i < len(runes) && unicode.IsLetter(runes[i]) {
				i++
			}
			tokens = append(tokens, Token{Word, string(runes[start:i])})
		case r >= '0' && r <= '9':
			for i < len(runes) && unicode.IsDigit(runes[i]) {
				i++
			}
			tokens = append(tokens, Token{Number, string(runes[start:i])})
		default:
			i++
			tokens = append(tokens, Token{Mark, string(r)})
		}
	}
	return tokens
}

type byText []Token

func (s byText) Len() int           { return len(s) }
func (s byText) Less(i, j int) bool { return s[i].Text < s[j].Text }
func (s byText) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }

func hash(s string) uint32 {
	h := uint32(2166136261)
	for _, r := range s {
		h = (h ^ uint32(r)) * 16777619
	}
	return h
}

func main() {
	var total uint32
	for n := range 300 {
		text := strings.Repeat(fmt.Sprintf("the %d sharks swam, and ate %d fish; café!\n", n, n*n), 40)
		tokens := lex(text)
		sort.Sort(byText(tokens))
		byKind := map[Kind][]string{}
		for _, t := range tokens {
			byKind[t.Kind] = append(byKind[t.Kind], t.Text)
		}
		total += hash(strings.Join(byKind[Word], " ")) + hash(text)
	}
	fmt.Println(total)
}
