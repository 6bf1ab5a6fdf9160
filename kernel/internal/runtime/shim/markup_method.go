package shim

import (
	"cmp"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// markupMethod returns the name of the method by which gophernotes would show x, or "".
func markupMethod(x any) string {
	if dyn.Has[func() map[string]any](x, "SimpleRender") {
		return "SimpleRender"
	}
	return cmp.Or(
		lists.Find([]string{"HTML", "Markdown", "SVG", "Latex"}, func(name string) bool { return dyn.Has[func() string](x, name) }),
		lists.Find([]string{"PNG", "JPEG"}, func(name string) bool { return dyn.Has[func() []byte](x, name) }),
	)
}

// CallMarkupMethod calls a method such as HTML() string on a result of [Shown]. It
// returns the method's name, which is "" if there is none, and its result: a string,
// a []byte, or from SimpleRender a map[string]any.
func CallMarkupMethod(shown any) (method string, content any) {
	if p, ok := shown.(printable); ok {
		shown = p.value
	}
	if method = markupMethod(shown); method == "" {
		return "", nil
	}
	return method, dyn.Unboxer{}.Copy(dyn.Call(shown, method, nil)[0].Interface())
}
