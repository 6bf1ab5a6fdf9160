package trace

import (
	"fmt"
	"testing"
)

func TestParse(t *testing.T) {
	for stderr, want := range map[string]string{
		"":                                    "{[] 0 0 false []}",
		"1 2\n3 4":                            "{[{[[1 2] [3 4]] }] 0 0 false []}",
		"meal 1\n[1, 2]\n[3,\t.]\n\n5 6\n7 8": "{[{[[1 2] [3 0]] meal 1} {[[5 6] [7 8]] }] 0 0 false []}",
		"7\n1 2\n3 4\n5 6\n7 8\n":             "{[{[[1 2] [3 4]] 7} {[[5 6] [7 8]] }] 0 0 false []}",
		"1 1 1\n1 2\n3 4\n":                   "{[{[[1 2] [3 4]] 1 1 1}] 0 0 false [3]}",
		"1 2 3\n4 5 6\n":                      "{[] 2 3 false [3]}",
		"9 9\n1 2\n3 4\n\n5 6\n7 8\n":         "{[{[[5 6] [7 8]] }] 3 2 true [2]}",
		"9 9\n1 2\n3 4\n":                     "{[] 3 2 true [2]}",
		"1 1 1\n\n1 2\n3 4\n":                 "{[{[[1 2] [3 4]] }] 0 0 false []}",
	} {
		if got := fmt.Sprint(Parse(stderr, 2, 2)); got != want {
			t.Errorf("%q gives %s, want %s", stderr, got, want)
		}
	}
}

func TestCaptionsOfNumbers(t *testing.T) {
	if got := Parse("7 7 7\n1 2\n3 4\n8 8 8\n5 6\n7 8\n", 2, 2).CaptionWidth(); got != 3 {
		t.Errorf("got a width of %d", got)
	}
	if got := fmt.Sprint(ParseCaptioned("7 7\n1 2\n3 4\n8 8\n5 6\n7 8\n", 2, 2).Frames); got != "[{[[1 2] [3 4]] 7 7} {[[5 6] [7 8]] 8 8}]" {
		t.Errorf("got %s", got)
	}
}

func TestAfterFrames(t *testing.T) {
	if got := AfterFrames("round 1\n1 2\n3 4\npanic: 5 6\n"); got != "panic: 5 6\n" {
		t.Errorf("got %q", got)
	}
}
