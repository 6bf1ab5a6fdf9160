package document

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/nbpicture"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// altKey is where nbconvert looks for a picture's alternative text.
const altKey = "alt"

// A jsonOutput has the fields of all four types of output.
type jsonOutput struct {
	Data      map[string]json.RawMessage `json:"data,omitzero"`
	ErrName   *string                    `json:"ename,omitzero"`
	ErrValue  *string                    `json:"evalue,omitzero"`
	Count     executionCount             `json:"execution_count,omitzero"`
	Metadata  Metadata                   `json:"metadata,omitzero"`
	Name      string                     `json:"name,omitzero"`
	Type      string                     `json:"output_type"`
	Text      *multiline                 `json:"text,omitzero"`
	Traceback []string                   `json:"traceback,omitzero"`
}

func (o jsonOutput) decode() (Output, error) {
	switch o.Type {
	case "stream":
		return Stream{Stderr: o.Name == "stderr", Text: string(orZero(o.Text))}, nil
	case "error":
		return Failure{Name: orZero(o.ErrName), Message: orZero(o.ErrValue), Traceback: o.Traceback}, nil
	case "display_data", "execute_result":
		forms, err := decodeForms(o.Data)
		bundle := display.Bundle{Forms: forms, Alt: findAlt(o.Metadata)}
		return Data{Bundle: bundle, Result: o.Type == "execute_result", Metadata: o.Metadata}, err
	}
	return nil, fmt.Errorf("unknown output_type %q", o.Type)
}

// findAlt looks at the top of an output's metadata, then under a media type.
func findAlt(m Metadata) string {
	for _, section := range []any{m, m[display.MIMEPNG], m[display.MIMESVG], m[display.MIMEGIF], m[display.MIMEJPEG]} {
		section, _ := section.(Metadata)
		if alt, ok := section[altKey].(string); ok {
			return alt
		}
	}
	return ""
}

func decodeForms(data map[string]json.RawMessage) (map[string][]byte, error) {
	forms := map[string][]byte{}
	for mime, raw := range data {
		var text multiline
		err := json.Unmarshal(raw, &text)
		switch forms[mime] = []byte(text); {
		case nbpicture.IsJSON(mime), err != nil && strings.HasSuffix(mime, "+json"):
			forms[mime], err = raw, nil
		case err == nil && nbpicture.IsBinary(mime):
			// Some programs save a file that is not an image as text.
			if content, damage := base64.StdEncoding.DecodeString(string(text)); damage == nil || strings.HasPrefix(mime, "image/") {
				forms[mime], err = content, damage
			}
		}
		if err != nil {
			return nil, fmt.Errorf("its %s is damaged", mime)
		}
	}
	return forms, nil
}

// Attachment returns the forms of the cell's attachment of the given name.
func (c *Cell) Attachment(name string) (display.Bundle, error) {
	var data map[string]json.RawMessage
	if err := json.Unmarshal([]byte(formatValue(c.Attachments[name])), &data); err != nil {
		return display.Bundle{}, fmt.Errorf("the attachment %s is damaged", name)
	}
	forms, err := decodeForms(data)
	if err != nil {
		return display.Bundle{}, fmt.Errorf("the attachment %s: %w", name, err)
	}
	// JupyterLab stores even an attached SVG in base64.
	if svg, ok := forms[display.MIMESVG]; ok {
		if decoded, err := base64.StdEncoding.DecodeString(string(svg)); err == nil {
			forms[display.MIMESVG] = decoded
		}
	}
	return display.Bundle{Forms: forms}, nil
}

func encodeOutput(output Output, count int) jsonOutput {
	switch o := output.(type) {
	case Stream:
		name := "stdout"
		if o.Stderr {
			name = "stderr"
		}
		return jsonOutput{Type: "stream", Name: name, Text: new(multiline(o.Text))}
	case Failure:
		return jsonOutput{Type: "error", ErrName: &o.Name, ErrValue: &o.Message, Traceback: append([]string{}, o.Traceback...)}
	case Data:
		out := jsonOutput{Type: "display_data", Data: encodeForms(o.Forms), Metadata: cloneMetadata(o.Metadata)}
		if o.Alt != "" && findAlt(o.Metadata) == "" {
			out.Metadata[altKey] = o.Alt
		}
		if o.Result {
			out.Type, out.Count = "execute_result", executionCount{true, count}
		}
		return out
	}
	panic(fmt.Sprintf("unknown output %T", output))
}

func encodeForms(forms map[string][]byte) map[string]json.RawMessage {
	data := map[string]json.RawMessage{}
	for mime, content := range forms {
		form := nbpicture.EncodeForm(mime, content)
		if text, ok := form.(string); ok && !nbpicture.IsBinary(mime) && !nbpicture.IsJSON(mime) {
			form = multiline(text)
		}
		data[mime], _ = marshal(form) // which is text, or valid JSON
	}
	return data
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
