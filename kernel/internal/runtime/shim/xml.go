package shim

import (
	"encoding/xml"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

func xmlAdapters() adapterTable {
	return adapterTable{
		"encoding/xml.Marshal":           func(x any) ([]byte, error) { return marshalXML(x, "", "") },
		"encoding/xml.MarshalIndent":     marshalXML,
		"(*encoding/xml.Encoder).Encode": func(e *xml.Encoder, x any) error { return withXMLMirror("Marshal", x, e.Encode) },
		"(*encoding/xml.Encoder).EncodeElement": func(e *xml.Encoder, x any, start xml.StartElement) error {
			return withXMLMirror("Marshal", x, func(x any) error { return e.EncodeElement(x, start) })
		},
		"encoding/xml.Unmarshal": func(data []byte, x any) error {
			return withXMLMirror("Unmarshal", x, func(x any) error { return xml.Unmarshal(data, x) })
		},
		"(*encoding/xml.Decoder).Decode": func(d *xml.Decoder, x any) error { return withXMLMirror("Unmarshal", x, d.Decode) },
		"(*encoding/xml.Decoder).DecodeElement": func(d *xml.Decoder, x any, start *xml.StartElement) error {
			return withXMLMirror("Unmarshal", x, func(x any) error { return d.DecodeElement(x, start) })
		},
	}
}

// withXMLMirror calls use with the mirror of x. The verb, Marshal or Unmarshal,
// starts the names of the methods that package xml would call.
func withXMLMirror(verb string, x any, use func(any) error) error {
	mirror := dyn.Mirror{Callee: "encoding/xml", Notices: func(method string) bool {
		return method == verb+"XML" || method == verb+"XMLAttr" || method == verb+"Text"
	}}
	err := use(mirror.Any(x))
	mirror.Finish()
	return err
}

func marshalXML(x any, prefix, indent string) (text []byte, err error) {
	err = withXMLMirror("Marshal", x, func(x any) (err error) {
		text, err = xml.MarshalIndent(x, prefix, indent)
		return err
	})
	return text, err
}
