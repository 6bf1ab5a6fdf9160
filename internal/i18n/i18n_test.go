package i18n

import (
	"math/big"
	"testing"
)

func TestParse(t *testing.T) {
	for name, want := range map[string]Lang{
		"ko": Korean, "KO": Korean, "ko-KR": Korean, "ko_KR.UTF-8": Korean, "Korean": Korean, "한국어": Korean,
		"en": English, "en-GB": English, "fr": "", "kok": "", "": "",
	} {
		if got, err := Parse(name); got != want || (err != nil) != (want == "") {
			t.Errorf("Parse(%q) = %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestMessages(t *testing.T) {
	for _, c := range []struct {
		text            func(Lang) string
		english, korean string
	}{
		{func(l Lang) string { return l.Count(1, "%d second", "%d seconds") }, "1 second", "1초"},
		{func(l Lang) string { return l.Count(640240, "%d second", "%d seconds") }, "640240 seconds", "640240초"},
		{func(l Lang) string { return l.Sprintf("%s fish", big.NewInt(1234)) }, "1234 fish", "물고기 1234마리"},
		{func(l Lang) string { return l.Text("right|direction") }, "right", "우"},
		{func(l Lang) string { return l.Text("%[1]s, at %[2]s") }, "%[1]s, at %[2]s", "%[1]s (%[2]s에서)"},
		{func(l Lang) string { return l.Text("100% unknown|note") }, "100% unknown", "100% unknown"},
	} {
		korean := c.text(Korean)
		if english := c.text(English); english != c.english || korean != c.korean {
			t.Errorf("got %q and %q, want %q and %q", english, korean, c.english, c.korean)
		}
	}
}
