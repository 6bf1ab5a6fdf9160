package nbpicture

// This file says how Jupyter carries the content of each media type, in a file or a message.

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// IsJSON reports whether content of the media type is carried as a JSON value.
func IsJSON(mediaType string) bool {
	return mediaType == "application/json" || strings.HasPrefix(mediaType, "application/") && strings.HasSuffix(mediaType, "+json")
}

// IsBinary reports whether content of the media type is always carried in base64.
func IsBinary(mediaType string) bool {
	kind, subtype, _ := strings.Cut(mediaType, "/")
	switch {
	case strings.HasSuffix(subtype, "+xml") || strings.HasSuffix(subtype, "+json"):
		return false
	case kind == "application":
		return subtype == "pdf" || subtype == "octet-stream" || subtype == "wasm" || strings.HasSuffix(subtype, "zip")
	}
	return kind == "image" || kind == "audio" || kind == "video" || kind == "font"
}

// EncodeForm returns the json.RawMessage or the string that carries the content.
// That of an unknown media type is in base64 if it is not text, as from ipykernel.
func EncodeForm(mediaType string, content []byte) any {
	isText := strings.HasPrefix(mediaType, "text/") || strings.HasSuffix(mediaType, "+xml") || IsJSON(mediaType)
	switch {
	case IsJSON(mediaType) && json.Valid(content):
		return json.RawMessage(bytes.ToValidUTF8(content, []byte("\ufffd")))
	case IsBinary(mediaType) || !isText && !utf8.Valid(content):
		return base64.StdEncoding.EncodeToString(content)
	}
	return string(content)
}
