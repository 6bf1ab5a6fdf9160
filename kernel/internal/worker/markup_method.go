package worker

import (
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/shim"
)

// byMarkupMethod shows a value by a method such as HTML() string, as gophernotes does.
func byMarkupMethod(v any) (b display.Bundle, ok bool, err error) {
	method, content := shim.CallMarkupMethod(v)
	switch method {
	case "":
		return b, false, nil
	case "HTML":
		b = markup(display.MIMEHTML, string(content))
	case "Markdown", "Latex":
		b = markup(display.MIMEMarkdown, string(content))
	default:
		b, err = imageFile(content, method)
	}
	return b, true, err
}
