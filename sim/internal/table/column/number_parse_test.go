package column

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

func TestAppendNumberAgreesWithParseNumberAndKeepsTheText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?[0-9]{0,20}\.?[0-9]{0,10}|[-+.0-9e]{0,5}|-?0\.0{0,8}[0-9]`).Draw(t, "text")
		var b Builder
		want, isNumber := ParseNumber(text)
		if b.AppendNumber(text) != isNumber {
			t.Fatalf("only one of them reads %q", text)
		}
		if c := b.Column(); isNumber && (Compare(c.At(0), want) != 0 || reflect.TypeOf(c.At(0)) != reflect.TypeOf(want) || c.Text(0) != text) {
			t.Errorf("got %#v written as %s, want %#v", c.At(0), c.Text(0), want)
		}
	})
}
