package worker

import (
	"encoding/json"
	"fmt"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// byMarkupMethod shows a value by a method such as HTML() string, as gophernotes does.
func byMarkupMethod(v any, lang i18n.Lang) (b display.Bundle, ok bool, err error) {
	method, result := shim.CallMarkupMethod(v)
	if method == "" {
		return b, false, nil
	}
	if forms, ok := result.(map[string]any); ok {
		b = text(shim.Text(v, dynfmt.MaxShown, lang))
		for mediaType, form := range forms {
			if b.Forms[mediaType], err = formBytes(form); err != nil {
				return b, true, fmt.Errorf("the %s of its SimpleRender method: %w", mediaType, err)
			}
		}
		return b, true, nil
	}
	content, _ := formBytes(result) // which is a string or bytes
	switch method {
	case "HTML":
		b = markup(display.MIMEHTML, string(content))
	case "Markdown", "Latex":
		b = markup(display.MIMEMarkdown, string(content))
	default:
		b, err = imageFile(content, method)
	}
	return b, true, err
}

// formBytes returns text or bytes as they are, and anything else as JSON.
func formBytes(form any) ([]byte, error) {
	switch form := form.(type) {
	case string:
		return []byte(form), nil
	case []byte:
		return form, nil
	}
	return json.Marshal(form)
}
