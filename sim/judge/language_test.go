package judge

import (
	"strings"
	"sync"
	"testing"
	"unicode"
)

func hasHangul(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.Hangul, r) })
}

func TestChecksInTwoLanguagesAtOnce(t *testing.T) {
	var english, korean *Report
	var checks sync.WaitGroup
	for lang, report := range map[string]**Report{"en": &english, "ko": &korean} {
		checks.Go(func() {
			var err error
			checker := Checker{Problem: "23290", Random: 1, Lang: lang}
			if *report, err = checker.Run(t.Context(), program(wizard("smell=3", 0), afterEachStep)); err != nil {
				t.Error(err)
			}
		})
	}
	if checks.Wait(); t.Failed() {
		return
	}
	for r, want := range map[*Report]bool{english: false, korean: true} {
		m := r.Mistake
		for i, words := range []string{r.String(), r.Steps, r.Finding, m.Advice, m.When, m.Right, m.Wrong, r.Panes[0].Caption} {
			if words == "" || hasHangul(words) != want {
				t.Errorf("text %d is %q; want Korean: %t", i, words, want)
			}
		}
	}
	if english.In("ko").String() != korean.String() || korean.In("en").String() != english.String() {
		t.Errorf("In gives\n%v\n%v", english.In("ko"), korean.In("en"))
	}
}

func TestUnknownLanguageIsRefused(t *testing.T) {
	_, err := Checker{Problem: "23290", Lang: "fr"}.Run(t.Context(), Program{})
	if err == nil || !strings.Contains(err.Error(), `unknown language "fr"`) {
		t.Errorf("got %v", err)
	}
}
