package editor

import (
	"bufio"
	"strings"
)

// A key is text to insert, typed or pasted, or else has a name.
type key struct{ name, text string }

// The names of keys. That of a control character is the character.
const (
	enter, tab, backspace, deleteKey = "\r", "\t", "\x7f", "delete"
	up, down, left, right, home, end = "up", "down", "left", "right", "home", "end"
	alt                              = "alt-" // a prefix, which Ctrl with an arrow gets too
	unknown                          = "unknown"
)

func ctrl(letter rune) string { return string(letter & 0x1f) }

const escape = '\x1b'

// Between markPastes and unmarkPastes, a terminal sends pasted text between two escape sequences.
const (
	markPastes, unmarkPastes = "\x1b[?2004h", "\x1b[?2004l"
	pasteStart, pasteEnd     = "200~", "\x1b[201~"
)

// sequences names the keys that are sent as ESC [ or ESC O, and then these bytes.
var sequences = map[string]string{
	"A": up, "B": down, "C": right, "D": left, "3~": deleteKey,
	"H": home, "1~": home, "7~": home, "F": end, "4~": end, "8~": end,
	"1;3C": alt + right, "1;5C": alt + right, "1;3D": alt + left, "1;5D": alt + left,
}

// A keyReader decodes what a terminal sends.
type keyReader struct {
	in          *bufio.Reader
	afterReturn bool // so a line feed is the rest of a CRLF
}

func (k *keyReader) read() (key, error) {
	r, _, err := k.in.ReadRune()
	afterReturn := k.afterReturn
	k.afterReturn = r == '\r'
	switch {
	case err != nil:
		return key{}, err
	case r == escape:
		return k.readEscaped()
	case r == '\n' && afterReturn:
		return key{name: unknown}, nil
	case r == '\n':
		return key{name: enter}, nil
	case r == '\b', r == '\x7f':
		return key{name: backspace}, nil
	case r < ' ':
		return key{name: string(r)}, nil
	}
	return key{text: string(r)}, nil
}

// readEscaped reads what follows an escape. A terminal sends that with it, so an
// escape that comes alone is the Esc key, and does not take the next key with it.
func (k *keyReader) readEscaped() (key, error) {
	if k.in.Buffered() == 0 {
		return k.readAfterPause()
	}
	next, err := k.read()
	switch {
	case err != nil, len(next.text) > 1:
		return next, err
	case next.text == "[", next.text == "O":
		return k.readSequence()
	}
	return key{name: alt + next.name + next.text}, nil
}

// readAfterPause reads the key after a lone escape, unless it is a sequence that came in two parts.
func (k *keyReader) readAfterPause() (key, error) {
	next, err := k.read()
	if next.text == "[" && k.in.Buffered() > 0 {
		return k.readSequence()
	}
	return next, err
}

func (k *keyReader) readSequence() (key, error) {
	var sequence []byte
	for len(sequence) == 0 || ' ' <= sequence[len(sequence)-1] && sequence[len(sequence)-1] < '@' {
		b, err := k.in.ReadByte()
		if err != nil {
			return key{}, err
		}
		sequence = append(sequence, b)
	}
	if string(sequence) == pasteStart {
		return k.readPaste()
	} else if name, ok := sequences[string(sequence)]; ok {
		return key{name: name}, nil
	}
	return key{name: unknown}, nil
}

func (k *keyReader) readPaste() (key, error) {
	var pasted strings.Builder
	for !strings.HasSuffix(pasted.String(), pasteEnd) {
		part, err := k.in.ReadString('~')
		if err != nil {
			return key{}, err
		}
		pasted.WriteString(part)
	}
	return key{text: strings.NewReplacer("\r\n", "\n", "\r", "\n", pasteEnd, "").Replace(pasted.String())}, nil
}
