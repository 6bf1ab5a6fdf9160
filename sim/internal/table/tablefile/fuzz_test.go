package tablefile

import (
	"errors"
	"strings"
	"testing"
)

// Any text gives either a table whose columns have one length, or an error on one of its lines.
func FuzzParse(f *testing.F) {
	for _, text := range []string{
		"Title\n\na;b\n1,5; \"x\ny\" \n;;\n1.234;z\n", "a,b,\n1, x ,\n\"2\n\",\u00a0y,\n", "x\n\n1e400\n\n-.5\n", "sep=|\na|b\n1s|'=1",
		`[{"a": 1, "b": "x"}, {"b": 2172795924496282274.50}]`, "```\na\tb\n１\t1'000\n```",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := Parse(t.Context(), "t.csv", text, Options{})
		if fault, ok := errors.AsType[*Error](err); err != nil && (!ok || fault.Line > 1+strings.Count(text, "\n")) {
			t.Fatalf("got %#v", err)
		}
		for _, c := range table.Columns {
			if c.Len() != table.Columns[0].Len() || len(c.Key().Ranks) != c.Len() {
				t.Fatalf("columns of %d and %d rows", c.Len(), table.Columns[0].Len())
			}
		}
	})
}
