package probe

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

func startCaption(lang i18n.Lang) string { return lang.Text("At the start") }

var quoted = text.LazyRegexp(`"(?:[^"\\]|\\.)*"|` + "`[^`]*`")

// failureCaption leaves out what a message quotes, which may be code that a report removes.
// The error under the film has it.
func failureCaption(message string) i18n.Phrase {
	const most = 200
	line, _, _ := strings.Cut(message, "\n")
	line = quoted().ReplaceAllString(line, "…")
	if letters := []rune(line); len(letters) > most {
		line = string(letters[:most]) + "…"
	}
	return i18n.Verbatim(line)
}

func (r *Recorder) changeCaption(changes []change, number int) i18n.Phrase {
	return func(lang i18n.Lang) string {
		return lang.Sprintf("Step %d: %s", number, lists.Join(changes, "; ", func(c change) string { return c.describe(lang, r.Names[c.name]) }))
	}
}

func (c change) describe(lang i18n.Lang, name string) string {
	place, before, after := narrow(name, c.before, c.after)
	if changed := changedEntries(before, after); len(changed) == 1 && after.length >= before.length {
		var old *node
		if i, had := before.index[after.keyAt(changed[0])]; had {
			old = before.parts[i]
		}
		return change{before: old, after: after.parts[changed[0]]}.describe(lang, place+"["+after.keys[changed[0]].brief(itemWidth, false)+"]")
	}
	now := after.brief(itemWidth, false)
	switch {
	case before != nil && before.rep == after.rep && after.isList() && after.length == before.length+1 &&
		(before.length == 0 || equal(before.part(before.length-1), after.part(before.length-1))):
		return lang.Sprintf("%s gains %s", place, after.part(before.length).brief(itemWidth, false))
	case before != nil && before.rep == after.rep && after.isList() && after.length == before.length-1:
		if removedFromFront(before, after) == 1 {
			return lang.Sprintf("%s loses %s", place, before.part(0).brief(itemWidth, false))
		} else if after.length == 0 || equal(before.part(after.length-1), after.part(after.length-1)) {
			return lang.Sprintf("%s loses %s", place, before.part(after.length).brief(itemWidth, false))
		}
	}
	switch isLong := strings.Contains(now, "…") || after.isGrid() || after.kind == frameKind; {
	case isLong && before == nil:
		return lang.Sprintf("%s is set", place)
	case isLong:
		return lang.Sprintf("%s changes", place)
	case before == nil:
		return place + " = " + now
	}
	return lang.Sprintf("%s = %s, was %s", place, now, before.brief(itemWidth, false))
}

// returnCaption leaves the arguments to the calls in progress, which a report can remove.
func returnCaption(c *Call, number int) i18n.Phrase {
	return func(lang i18n.Lang) string {
		_, results := c.words()
		if results == "" {
			return lang.Sprintf("Call %d: %s returns", number, c.fn.Name)
		}
		return lang.Sprintf("Call %d: %s returns %s", number, c.fn.Name, results)
	}
}

// callsIn returns the innermost of the calls that have led to one.
func callsIn(c *Call) (calls []string) {
	const most = 6
	for ; c.caller != nil && len(calls) < most; c = c.caller {
		call, _ := c.words()
		calls = append(calls, call)
	}
	slices.Reverse(calls)
	return calls
}

// words returns a call with its arguments, as in "visit(grid, r=1, c=2)", and its results.
func (c *Call) words() (call, results string) {
	values := c.values
	next := func(v rt.Variable) string {
		if v.Type == nil || len(values) == 0 {
			return ""
		}
		view := dyn.View{Value: reflect.ValueOf(values[0])}
		if values = values[1:]; view.Value.Type() == v.Type.Rep {
			view = v.Type.View(view.Value)
		}
		return dynfmt.Brief{Width: itemWidth}.Sprint(view)
	}
	arguments := lists.Join(c.fn.Params, ", ", func(v rt.Variable) string { return strings.Trim(v.Name+"="+next(v), "=") })
	shown := lists.Map(c.fn.Results, next)
	if slices.ContainsFunc(shown, func(text string) bool { return text != "" }) {
		results = lists.Join(shown, ", ", func(text string) string { return cmp.Or(text, "…") })
	}
	return c.fn.Name + "(" + arguments + ")", results
}

// IsBrief reports whether values of a type are worth giving to [Recorder.Note].
func IsBrief(t reflect.Type) bool {
	return t.Kind() == reflect.String || IsFlat(t) && t.Size() <= smallStruct
}
