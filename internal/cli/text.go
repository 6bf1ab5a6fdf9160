package cli

import (
	"io"
	"os"

	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

// readText returns the text of a file, with a notice if it was read as CP949.
func readText(name string) (string, error) {
	text, err := textfile.Read(name)
	if text.CP949 {
		noteCP949(name)
	}
	return text.Content, err
}

// readStream calls read on the text of r, with a notice if any of it was read
// as CP949.
func readStream(name string, r io.Reader, read func(io.Reader) error) error {
	stream := textfile.NewStream(r)
	err := read(stream)
	if stream.CP949 {
		noteCP949(name)
	}
	return err
}

func noteCP949(name string) { warner(os.Stderr)(name + ": " + textfile.CP949Notice) }
