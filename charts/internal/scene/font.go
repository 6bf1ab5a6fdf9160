package scene

import (
	"slices"
	"strings"
	"unicode"
)

// Family is the CSS font family of all pictures. Its members share the
// measurements of the built-in font.
const Family = "Arial, 'Liberation Sans', Helvetica, sans-serif"

// A Font is a size and weight of [Family].
type Font struct {
	Size float64
	Bold bool
}

//go:generate go run gen_widths.go

// widths holds those of the letters in one weight of the built-in font, in sorted runs. Measuring
// text thus needs no font file.
type widths []struct {
	first    rune
	advances []uint16
}

// em is the size of a font in the unit of advances.
const em = 2048

// advance returns the width of a letter, which is em if the font lacks it.
func (w widths) advance(r rune) int {
	for _, run := range w {
		if r < run.first {
			break
		}
		if at := int(r - run.first); at < len(run.advances) {
			return int(run.advances[at])
		}
	}
	return em
}

func (f Font) widths() widths {
	if f.Bold {
		return boldWidths
	}
	return regularWidths
}

// Superscript digits are drawn as small digits, raised: not every font has
// them, and those that do draw them tiny. These are in font sizes.
const raisedSize, raisedBy = 0.75, 0.35

// lower returns the plain form of a letter, and whether it was a superscript.
func lower(letter rune) (plain rune, raised bool) {
	if letter > unicode.MaxASCII {
		if i := slices.Index([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻"), letter); i >= 0 {
			return rune("0123456789-"[i]), true
		}
	}
	return letter, false
}

// isInvisible reports whether a letter only joins emoji, or chooses their style or skin tone.
func isInvisible(letter rune) bool {
	return letter >= '\u200d' && (letter == '\u200d' || unicode.Is(unicode.Variation_Selector, letter) || '🏻' <= letter && letter <= '🏿')
}

// Width returns the width of a line of text. A letter that the built-in font
// lacks counts as a square, as Hangul is, so that a layout does not depend on
// the fonts installed.
func (f Font) Width(text string) float64 {
	face, total := f.widths(), 0
	for _, r := range text {
		if isInvisible(r) {
			continue
		}
		if r, raised := lower(r); raised {
			total += int(raisedSize * float64(face.advance(r)))
		} else {
			total += face.advance(r)
		}
	}
	return float64(total) * f.Size / em
}

// Shrink returns f, made smaller if text would be wider than width.
func (f Font) Shrink(text string, width float64) Font {
	if w := f.Width(text); w > width {
		f.Size *= width / w
	}
	return f
}

// Truncate returns text, cut short with an ellipsis if it is wider than width.
func (f Font) Truncate(text string, width float64) string {
	if f.Width(text) <= width {
		return text
	}
	return text[:f.fitting(text, width-f.Width("…"))] + "…"
}

// Wrap breaks text into lines no wider than width, at spaces where it can.
func (f Font) Wrap(text string, width float64) []string {
	var lines []string
	for rest := range strings.SplitSeq(text, "\n") {
		for end := f.fitting(rest, width); end < len(rest); end = f.fitting(rest, width) {
			if space := strings.LastIndexByte(rest[:end+1], ' '); space > 0 {
				end = space
			}
			lines = append(lines, rest[:end])
			rest = strings.TrimLeft(rest[end:], " ")
		}
		lines = append(lines, rest)
	}
	return lines
}

// fitting returns how many bytes of text fit in width: one letter at least.
func (f Font) fitting(text string, width float64) int {
	for i, r := range text {
		if width -= f.Width(string(r)); width < -0.01 && i > 0 {
			return i
		}
	}
	return len(text)
}
