package dynjson_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"image"
	"math"
	"math/big"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynjson"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dyntest"
)

type (
	Count  int
	Word   string
	Ratio  float32
	Wave   complex128
	Flag   bool
	Octet  uint8
	Blob   []byte
	Action func()
	Point  struct{ X, y int }
	Node   struct {
		Value Count
		Next  *Node
	}
	Level  int
	Shout  string
	Broken int
	Never  struct{ N int }
	Base   struct{ ID, Clash, Deep int }
	Other  struct {
		Clash int
		Tag   int `json:"ID"`
	}
	secret struct{ Open int }
	Record struct {
		Name   Word `json:"name"`
		hidden int
		Skip   int     `json:"-"`
		Dash   int     `json:"-,"` //nolint:staticcheck // The name is a dash.
		Empty  []Count `json:",omitempty"`
		Zero   Point   `json:",omitzero"`
		Never  Never   `json:"never,omitzero"`
		Text   Count   `json:"text,string"`
		Maybe  *Ratio  `json:"maybe,string"`
		Level  Level
		Shout  Shout
		Levels map[Level]Shout
		Counts map[Octet]Count
		Pair   [2]Count
		Blob   Blob
		Any    any
		When   time.Time
		Big    big.Int
		At     image.Point
		Raw    json.RawMessage
		List   []*Point
		Deep   Flag
		Base
		*Other
		secret
	}
	Hiding struct{ *secret }
)

func (l Level) MarshalText() ([]byte, error) {
	if l < 0 {
		return nil, errors.New("too low")
	}
	return bytes.Repeat([]byte("*"), int(l)), nil
}

func (l *Level) UnmarshalText(text []byte) error {
	if *l = Level(len(text)); strings.Trim(string(text), "*") != "" {
		return errors.New("not stars")
	}
	return nil
}

func (s *Shout) MarshalJSON() ([]byte, error) { return json.Marshal(strings.ToUpper(string(*s))) }

func (s *Shout) UnmarshalJSON(data []byte) error {
	var text string
	err := json.Unmarshal(data, &text)
	*s = Shout(text + "!")
	return err
}

func (Broken) MarshalJSON() ([]byte, error) { return []byte("{"), nil }
func (Never) IsZero() bool                  { return true }

func record() Record {
	return Record{
		Name: "<한>", hidden: 1, Skip: 2, Dash: 3, Zero: Point{y: 1}, Never: Never{1}, Text: 4, Maybe: new(Ratio(0.1)), Level: 2,
		Shout: "hey", Levels: map[Level]Shout{2: "b", 1: "a"}, Counts: map[Octet]Count{10: 1, 9: 2}, Blob: Blob("hi"),
		Any: []any{Level(1), Point{1, 2}}, Big: *big.NewInt(5), Raw: []byte("[1, 2]"), List: []*Point{nil, {}},
		Base: Base{1, 2, 3}, Other: &Other{4, 5}, secret: secret{6},
	}
}

func TestEncodeJSON(t *testing.T) {
	loop, shared := &Node{}, &Point{}
	loop.Next = loop
	values := []any{
		Record{}, record(), new(record()), []Record{record()}, &Node{1, &Node{2, nil}}, loop, (*Node)(nil), Hiding{}, []*Point{shared, shared},
		Level(-1), &Record{Level: -1}, map[Level]int{-1: 1}, Broken(0), []any{Broken(0)}, Ratio(math.Inf(1)), Wave(0), Action(nil),
		map[Point]int{{}: 1}, map[Word]Count(nil), []Octet{1}, [1]Octet{2}, []Word{}, map[string]any{"a": Shout("x"), "b": new(Shout("y"))},
	}
	encode := func(way int, values []any) string {
		var out strings.Builder
		e := json.NewEncoder(&out)
		if way%2 == 1 {
			e.SetEscapeHTML(false)
			e.SetIndent(">", " ")
		}
		err := dynjson.EncodingError(e.Encode(values[way/2]))
		return out.String() + describe(err)
	}
	dyntest.Compare(t, values, 2*len(values), encode, encode)
}

func TestDecodeJSON(t *testing.T) {
	inputs := []string{
		`null`, `true`, ` 12 `, `1.5`, `300`, `"**"`, `"7"`, `"x"`, `"aGk="`, `"null"`, `"2020-01-02T03:04:05Z"`, `[]`, `[1, 2,3]`, `[1,"a",3]`,
		`[null,{"x":1,"y":2}]`, `{}`, `{"*":"a", "**":"b"}`, `{"1":2, "300":4, "5":"x"}`, `{"X":"a","Y":2}`, `{"Value":1,"Next":{"Value":"2"}}`, `{"Open":1}`,
	}
	for _, name := range strings.Fields("name NAME hidden Skip - Empty text maybe Level Shout Levels Counts Pair Blob Any When Big At Raw List Deep ID Clash Open") {
		for _, value := range inputs[:20] {
			inputs = append(inputs, fmt.Sprintf(`{%q: %s}`, name, value))
		}
	}
	targets := []func() any{
		func() any { return new(Record) },
		func() any { r := record(); r.Any = &Point{5, 6}; return &r },
		func() any { return new(*Node) },
		func() any { return new(Level) },
		func() any { return new(Shout) },
		func() any { return new(Octet) },
		func() any { return new(Hiding) },
		func() any { return &[]Count{7, 8} },
		func() any { return &[]any{new(Count), new(Level)} },
		func() any { return new(any(&Point{})) },
		func() any { return Point{} },
		func() any { return (*Point)(nil) },
	}
	if sameRelease() { // Go 1.27 accepts such a map until it meets a key.
		targets = append(targets, func() any { return new(map[Point]Count) })
	}
	types := dyntest.Types{}
	for _, options := range []dynjson.Options{{}, {UseNumber: true, DisallowUnknownFields: true}} {
		for _, target := range targets {
			for _, input := range inputs {
				want, got := target(), target()
				d := json.NewDecoder(strings.NewReader(input))
				if options.UseNumber {
					d.UseNumber()
					d.DisallowUnknownFields()
				}
				wantErr := d.Decode(want)
				gotErr := dynjson.Unmarshal([]byte(input), types.Box(got), options)
				if describe(gotErr) != describe(wantErr) {
					t.Errorf("%s into %T:\n got %s\nwant %s", input, want, describe(gotErr), describe(wantErr))
				}
				// Releases differ in how much they store after an error.
				if types.Box(want); (sameRelease() || wantErr == nil) && !reflect.DeepEqual(got, want) {
					t.Errorf("%s into %T:\n got %+v\nwant %+v", input, want, got, want)
				}
			}
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for _, input := range []string{"", "{x", `{"X":1`, `{"X":2} x`} {
		var got Point
		err, want := dynjson.Unmarshal([]byte(input), dyntest.Types{}.Box(&got), dynjson.Options{}), json.Unmarshal([]byte(input), new(Point))
		if !errors.As(err, new(*json.SyntaxError)) || err.Error() != want.Error() || got != (Point{}) {
			t.Errorf("%q: got %v and the %T %[3]v, want the syntax error %v", input, got, err, want)
		}
	}
}

// sameRelease reports whether encoding/json is that of Go 1.26, whose every
// error dynjson must match.
func sameRelease() bool { return version.Lang(runtime.Version()) == "go1.26" }

// describe returns what must be the same in an error of ours and in the
// library's. With another release that is only whether there is one, and that it
// names none of our stand-ins.
func describe(err error) string {
	if text := fmt.Sprint(err); !sameRelease() && !strings.Contains(text, "dyn.") && !strings.Contains(text, "dynjson.") {
		return fmt.Sprint("failed: ", err != nil)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprint(e, " at ", e.Offset)
	}
	return fmt.Sprintf("%T %[1]v", err)
}
