// Package i18n gives the words of pictures, reports and the checker in English
// or Korean. Errors, JSON values and the names of columns are never translated.
//
// A message is written in English where it is used, and that text is its key in
// korean.go. A test finds every message and fails if the catalogue lacks one.
//
// There is no language of the process. A request passes its [Lang], and a value whose
// methods take none, such as a board or a chart, carries its own: see their In methods.
package i18n

import (
	"errors"
	"fmt"
	"strings"
	"sync"
)

// A Lang is a language's code. The zero Lang is one that nobody chose, and gives English.
type Lang string

// The languages.
const (
	English Lang = "en"
	Korean  Lang = "ko"
)

// Parse reads a language as people name it: "ko", "ko-KR", "ko_KR.UTF-8" or "Korean".
func Parse(name string) (Lang, error) {
	code, _, _ := strings.Cut(strings.ReplaceAll(name, "_", "-"), "-")
	switch strings.ToLower(strings.TrimSpace(code)) {
	case "en", "english":
		return English, nil
	case "ko", "kr", "korean", "한국어":
		return Korean, nil
	}
	return "", errors.New("want en (English) or ko (Korean)")
}

// A Message is English text that the catalogue translates. Where one English word
// has two translations, a note after a bar tells them apart, as in
// "right|direction". The note is never shown.
type Message string

// Text returns a message in the language. One that is not in the catalogue stays in English.
func (l Lang) Text(m Message) string {
	if l == Korean {
		if translation, ok := inKorean()[m]; ok {
			return translation
		}
	}
	english, _, _ := strings.Cut(string(m), "|")
	return english
}

// Sprintf formats a message in the language. An argument that is a Message or a [Phrase]
// is in the language too.
func (l Lang) Sprintf(format Message, args ...any) string {
	worded := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case Message:
			worded[i] = l.Text(arg)
		case Phrase:
			worded[i] = arg.In(l)
		default:
			worded[i] = arg
		}
	}
	return fmt.Sprintf(l.Text(format), worded...)
}

// Count formats n with the English singular or plural, as in Count(n, "%d meal", "%d meals").
func (l Lang) Count(n int, one, many Message) string {
	if n == 1 {
		return l.Sprintf(one, n)
	}
	return l.Sprintf(many, n)
}

// A Phrase is text whose language is not known yet. The nil Phrase is empty.
type Phrase func(Lang) string

// In returns the phrase in a language.
func (p Phrase) In(l Lang) string {
	if p == nil {
		return ""
	}
	return p(l)
}

// Phrasef is [Lang.Sprintf] for a language that is chosen later.
func Phrasef(format Message, args ...any) Phrase {
	return func(l Lang) string { return l.Sprintf(format, args...) }
}

// Verbatim returns a phrase that is the same in every language, such as a user's own title.
func Verbatim(text string) Phrase { return func(Lang) string { return text } }

var inKorean = sync.OnceValue(func() map[Message]string {
	translations := make(map[Message]string, len(korean))
	for _, e := range korean {
		translations[Message(e.english)] = e.korean
	}
	return translations
})
