package terminal

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A color is 0xRRGGBB with the bit opaque set, or 0 for the page's own.
type color uint32

const opaque = 1 << 24

// A style is what the sequence ESC [ ... m sets.
type style struct {
	foreground, background           color
	bold, italic, underline, inverse bool
}

// set applies parameters such as "1;38;5;208".
func (s *style) set(parameters string) {
	var codes []int
	for field := range strings.SplitSeq(parameters, ";") {
		code, err := strconv.Atoi(cmp.Or(field, "0"))
		if err != nil {
			return
		}
		codes = append(codes, code)
	}
	for len(codes) > 0 {
		code := codes[0]
		switch codes = codes[1:]; {
		case code == 0:
			*s = style{}
		case code == 1 || code == 21 || code == 22:
			s.bold = code == 1
		case code == 3 || code == 23:
			s.italic = code == 3
		case code == 4 || code == 24:
			s.underline = code == 4
		case code == 7 || code == 27:
			s.inverse = code == 7
		case 30 <= code && code <= 39:
			s.foreground, codes = chosen(code-30, codes)
		case 40 <= code && code <= 49:
			s.background, codes = chosen(code-40, codes)
		case 90 <= code && code <= 97:
			s.foreground = indexed(code - 90 + 8)
		case 100 <= code && code <= 107:
			s.background = indexed(code - 100 + 8)
		}
	}
}

// chosen returns the colour that the last digit of a code picks. The digit 8
// takes it from the codes that follow.
func chosen(digit int, codes []int) (c color, rest []int) {
	switch {
	case digit < 8:
		return indexed(digit), codes
	case digit == 9:
		return 0, codes
	case len(codes) >= 2 && codes[0] == 5:
		return indexed(codes[1] & 0xff), codes[2:]
	case len(codes) >= 4 && codes[0] == 2:
		return rgb(codes[1], codes[2], codes[3]), codes[4:]
	}
	return 0, nil
}

// indexed returns one of the 256 colours. The first 16 are Jupyter's.
func indexed(n int) color {
	switch {
	case n < 16:
		return opaque | [...]color{
			0x3e424d, 0xe75c58, 0x00a250, 0xddb62b, 0x208ffb, 0xd160c4, 0x60c6c8, 0xc5c1b4,
			0x282c36, 0xb22b31, 0x007427, 0xb27d12, 0x0065ca, 0xa03196, 0x258f8f, 0xa1a6b2,
		}[n]
	case n < 232:
		levels := [...]int{0, 95, 135, 175, 215, 255}
		return rgb(levels[(n-16)/36], levels[(n-16)/6%6], levels[(n-16)%6])
	default:
		gray := 8 + 10*(n-232)
		return rgb(gray, gray, gray)
	}
}

func rgb(r, g, b int) color { return opaque | color(r&0xff<<16|g&0xff<<8|b&0xff) }

func (c color) css() string {
	if c == 0 {
		return ""
	}
	return fmt.Sprintf("#%06x", uint32(c&^opaque))
}

func (s style) css() string {
	foreground, background := s.foreground.css(), s.background.css()
	if s.inverse {
		foreground, background = cmp.Or(background, "Canvas"), cmp.Or(foreground, "CanvasText")
	}
	var rules []string
	add := func(applies bool, rule string) {
		if applies {
			rules = append(rules, rule)
		}
	}
	add(foreground != "", "color:"+foreground)
	add(background != "", "background-color:"+background)
	add(s.bold, "font-weight:bold")
	add(s.italic, "font-style:italic")
	add(s.underline, "text-decoration:underline")
	return strings.Join(rules, ";")
}
