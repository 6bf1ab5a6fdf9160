package runner

import (
	"reflect"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func TestInject(t *testing.T) {
	tests := []struct{ declaration, value, want string }{
		{"x := 1", "-20", "x = -20"},
		{"x := 1", "010", "x = 10"},
		{"x := 1", "1_000", "x = 1000"},
		{"x := 1", "1.5", `"1.5" is not a value of its type, int`},
		{"x := 1", "1; os.Exit(1)", "is not a value of its type"},
		{"var x uint8", "256", "256 is out of range for its type, uint8"},
		{"x := uint64(1)", "18446744073709551615", "x = 18446744073709551615"},
		{"x := uint64(1)", "-1", "is not a value of its type"},
		{"x := 0.5", "2", "x = 2.0"},
		{"x := 0.5", "NaN", "is not a value of its type"},
		{"x := false", "True", "x = true"},
		{"x := false", "maybe", "is not a value of its type, bool"},
		{"x := `a`", "상어\"\n", `x = "상어\"\n"`},
		{`x := "a"`, "12", `x = "12"`},
		{"x := 'a'", "b", "x = 'b'"},
		{"x := 2 * time.Second", "1.5s", "x = 1500 * time.Millisecond"},
		{"x := time.Second", "3", "not a duration"},
		{"x := []int{1}", "2, 3", "x = []int{2, 3}"},
		{"var x []string", "", "x = []string{}"},
		{"const x = 0.5", "3", "const x = 3.0"},
		{"const x int8 = 1", "3", "const x int8 = 3"},
		{"type Side int\nvar x Side", "3", "x = 3"},
		{"import \"os\"\nfunc f() { x := `` }\nfor x := 0; x < 1; x++ {}\nvar (\n\ta, x = ``, true\n)", "false", "x = false"},
		{"%%time\nx := 1", "2", "x = 2"},
		{"x := wizardshark.Sample(1)", "2", "write its type"},
		{"var x int = elsewhere()", "2", "x = 2"},
		{"a, b := 1, 2\nif true { x := 1 }", "2", "unknown parameter x: the notebook has a, b"},
	}
	for _, test := range tests {
		cell := &document.Cell{Kind: document.Code, Source: test.declaration}
		cell.AddTag(document.TagParameters)
		n := &document.Notebook{Cells: []*document.Cell{cell, {Kind: document.Prose}}}
		if err := Inject(n, []Setting{{"x", "overridden"}, {"x", test.value}}); err != nil {
			if !strings.Contains(err.Error(), test.want) {
				t.Errorf("%s with %q: got %v, want %s", test.declaration, test.value, err, test.want)
			}
		} else if got := n.Cells[1]; got.Source != "// Parameters\n"+test.want || !got.HasTag(document.TagInjected) {
			t.Errorf("%s with %q: got %q, want %s", test.declaration, test.value, got.Source, test.want)
		}
	}
}

func TestInjectNeedsAParametersCell(t *testing.T) {
	n := &document.Notebook{Cells: []*document.Cell{{Kind: document.Code, Source: "x := 1"}}}
	if err := Inject(n, []Setting{{"x", "2"}}); err == nil || !strings.Contains(err.Error(), `tags=["parameters"]`) {
		t.Errorf("got %v, want advice on the tag", err)
	}
}

func TestRecorderKeepsWhatIsLeftShowing(t *testing.T) {
	bundle := func(text string) display.Bundle {
		return display.Bundle{Forms: map[string][]byte{display.MIMEText: []byte(text)}}
	}
	var first, second document.Cell
	r := newRecorder()
	r.start(&first)
	r.record(display.Stream{Text: "erased"})
	r.record(display.Erase{})
	r.record(display.Stream{Text: "a"})
	r.record(display.Stream{Text: "b"})
	r.record(display.Stream{Stderr: true, Text: "c"})
	r.record(display.Data{Bundle: bundle("working"), ID: "status"})

	r.start(&second)
	r.record(display.Stream{Text: "frame 1"})
	r.record(display.Erase{Wait: true})
	r.record(display.Stream{Text: "frame 2"})
	r.record(display.Erase{Wait: true})
	r.record(display.Data{Bundle: bundle("done"), ID: "status", Update: true})

	first.Outputs, second.Outputs = r.resolve(first.Outputs), r.resolve(second.Outputs)
	want := []document.Output{
		document.Stream{Text: "ab"}, document.Stream{Stderr: true, Text: "c"}, document.Data{Bundle: bundle("done")},
	}
	if !reflect.DeepEqual(first.Outputs, want) {
		t.Errorf("first cell: got %v, want %v", first.Outputs, want)
	}
	if want := []document.Output{document.Stream{Text: "frame 2"}}; !reflect.DeepEqual(second.Outputs, want) {
		t.Errorf("second cell: got %v, want %v", second.Outputs, want)
	}
}
