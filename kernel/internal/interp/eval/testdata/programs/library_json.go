package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"
)

type Level int

func (l Level) MarshalText() ([]byte, error) { return []byte(strings.Repeat("*", int(l))), nil }
func (l *Level) UnmarshalText(b []byte) error {
	*l = Level(len(b))
	return nil
}

type Base struct {
	ID int `json:"id,string"`
}

type Tree struct {
	Base
	Name   string `json:"name"`
	secret int
	Level  Level         `json:"level,omitempty"`
	Kids   []*Tree       `json:"kids,omitempty"`
	Marks  map[Level]any `json:"marks,omitempty"`
	When   time.Time     `json:"when,omitzero"`
}

type Point struct{ X, Y int }

func (p Point) MarshalJSON() ([]byte, error) {
	type plain Point
	return json.Marshal(struct {
		plain
		Sum int `json:"sum"`
	}{plain(p), p.X + p.Y})
}

func (p *Point) UnmarshalJSON(b []byte) error { return json.Unmarshal(b, &[]any{&p.X, &p.Y}) }

type decoder interface{ Decode(any) error }

func main() {
	t := Tree{Base{1}, "<root>", 5, 2, []*Tree{{Name: "잎"}, nil}, map[Level]any{1: Point{1, 2}}, time.Time{}}
	data, err := json.MarshalIndent(t, "", " ")
	fmt.Println(string(data), err)
	var back Tree
	err = json.Unmarshal(data, &back)
	fmt.Println(err, back.ID, back.Name, back.secret, back.Level, back.Kids[0].Name, back.Marks)

	err = json.Unmarshal([]byte(`{"kids":[{"name":3}]}`), &back)
	var mismatch *json.UnmarshalTypeError
	fmt.Println(err, errors.As(err, &mismatch), mismatch.Field)
	fmt.Println(json.Unmarshal([]byte(`[]`), &back), json.Unmarshal([]byte(`{}`), back), json.Unmarshal([]byte(`{`), &back))
	_, err = json.Marshal(map[string]any{"f": map[Base]int{}})
	fmt.Println(err)

	var d decoder = json.NewDecoder(os.Stdin)
	for {
		var route struct{ Stops []Point }
		if err := d.Decode(&route); err != nil {
			fmt.Println(err)
			break
		}
		json.NewEncoder(os.Stdout).Encode(route)
	}
}
