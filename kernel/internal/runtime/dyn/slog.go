package dyn

import (
	"encoding"
	"encoding/json"
	"fmt"
	"log/slog"
)

// LogValue implements slog.LogValuer. For a value without that method, it keeps
// slog's handlers from finding the methods that the box has and the value lacks.
func (b Box) LogValue() slog.Value {
	switch {
	case Implements[slog.LogValuer](b):
		return one[slog.Value](b, "LogValue")
	case Implements[encoding.TextMarshaler](b):
		return slog.AnyValue(loggedText{logged{b}})
	}
	return slog.AnyValue(logged{b})
}

// Unlogged returns the box whose LogValue gave x, or else x.
func Unlogged(x any) any {
	if l, ok := x.(interface{ loggedBox() Box }); ok {
		return l.loggedBox()
	}
	return x
}

// A logged is a box that can only be printed and encoded as JSON.
type logged struct{ box Box }

func (l logged) loggedBox() Box                    { return l.box }
func (l logged) Format(state fmt.State, verb rune) { l.box.Format(state, verb) }

// MarshalJSON encodes an error as its text, as slog.JSONHandler does.
func (l logged) MarshalJSON() ([]byte, error) {
	if Implements[error](l.box) && !Implements[json.Marshaler](l.box) {
		return json.Marshal(l.box.Error())
	}
	return l.box.MarshalJSON()
}

// A loggedText is a logged value that has its own MarshalText.
type loggedText struct{ logged }

func (l loggedText) MarshalText() ([]byte, error) { return l.box.MarshalText() }
