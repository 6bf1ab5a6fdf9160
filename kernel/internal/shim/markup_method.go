package shim

import "github.com/sharkbook-go/sharkbook/kernel/internal/dyn"

// markupMethod returns the name of the method by which gophernotes would show x, or "".
func markupMethod(x any) string {
	for _, name := range []string{"HTML", "Markdown", "SVG", "Latex"} {
		if dyn.Has[func() string](x, name) {
			return name
		}
	}
	for _, name := range []string{"PNG", "JPEG"} {
		if dyn.Has[func() []byte](x, name) {
			return name
		}
	}
	return ""
}

// CallMarkupMethod calls a method such as HTML() string or PNG() []byte on a result
// of [Shown]. It returns the method's name, which is "" if there is none.
func CallMarkupMethod(shown any) (method string, content []byte) {
	if p, ok := shown.(printable); ok {
		shown = p.value
	}
	if method = markupMethod(shown); method == "" {
		return "", nil
	}
	switch result := dyn.Call(shown, method, nil)[0].Interface().(type) {
	case string:
		content = []byte(result)
	case []byte:
		content = result
	}
	return method, content
}
