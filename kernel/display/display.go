// Package display holds what a cell can show, and the interface by which a
// value shows itself. It knows nothing of kernels or front ends.
package display

// The media types that front ends understand.
const (
	MIMEText     = "text/plain"
	MIMEHTML     = "text/html"
	MIMEMarkdown = "text/markdown"
	MIMESVG      = "image/svg+xml"
	MIMEPNG      = "image/png"
	MIMEJPEG     = "image/jpeg"
	MIMEGIF      = "image/gif"
)

// A Bundle is one thing in several forms. A front end shows the richest form
// that it can.
type Bundle struct {
	// Forms maps a media type to the content, as raw bytes. It always holds
	// MIMEText.
	Forms map[string][]byte
	// Alt describes a picture to those who cannot see it.
	Alt string
}

// Options say which forms the front end will use, so that a value can skip
// the costly ones. The zero value asks for text, HTML and SVG.
type Options struct {
	// TextOnly is set when nothing but MIMEText will be shown.
	TextOnly bool
	// Raster asks for a picture as PNG too, and for an animation as GIF.
	Raster bool
	// Warn, if not nil, is told of anything that makes a form fall short,
	// such as a missing font.
	Warn func(message string)
	// Explore says what a session does with the function of a call of [Explore].
	Explore ExploreMode
}

// A Displayer is a value that shows itself.
type Displayer interface {
	Display(Options) (Bundle, error)
}
