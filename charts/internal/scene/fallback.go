//go:build !sharkbook_without_raster

package scene

import (
	"fmt"
	"os"
	"slices"
	"unicode"

	"golang.org/x/image/font/sfnt"
	fixedpoint "golang.org/x/image/math/fixed"
)

// This file finds a font for each letter of a PNG or a GIF.

type styledLetter struct {
	letter rune
	bold   bool
}

// fontFor returns a font that has the letter, if there is one.
func (r *Rasterizer) fontFor(letter rune, f Font) *sfnt.Font {
	key := styledLetter{letter, f.Bold}
	if r.fonts == nil {
		r.fonts, r.fallbacks = map[styledLetter]*sfnt.Font{}, map[string]*sfnt.Font{}
	}
	if r.fonts[key] == nil {
		r.fonts[key] = r.findFont(letter, f)
	}
	return r.fonts[key]
}

func (r *Rasterizer) findFont(letter rune, f Font) *sfnt.Font {
	if hasOutline(f.builtIn(), letter) {
		return f.builtIn()
	}
	for _, path := range fallbackPaths(f.Bold) {
		if face := r.fallback(path); face != nil && hasOutline(face, letter) {
			return face
		}
	}
	if !slices.Contains(r.missing, letter) {
		r.missing = append(r.missing, letter)
	}
	return f.builtIn()
}

// hasOutline reports whether a font can draw a letter. One that has it as a coloured picture cannot.
func hasOutline(face *sfnt.Font, letter rune) bool {
	glyph, _ := face.GlyphIndex(nil, letter)
	if glyph == 0 {
		return false
	}
	outline, err := face.LoadGlyph(nil, glyph, fixedpoint.I(em), nil)
	return err == nil && (len(outline) > 0 || !isPictograph(letter))
}

func (r *Rasterizer) fallback(path string) *sfnt.Font {
	face, tried := r.fallbacks[path]
	if tried {
		return face
	}
	if file, err := os.Open(path); err == nil {
		r.files = append(r.files, file)
		face = readFont(file)
	}
	r.fallbacks[path] = face
	return face
}

// Shortfall returns an error if r has drawn a box for want of a letter.
func (r *Rasterizer) Shortfall() error {
	if len(r.missing) == 0 {
		return nil
	}
	letters := string(r.missing[:min(len(r.missing), 12)])
	if path := os.Getenv(EnvFont); path != "" {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("no font was found for %q, since %s names a file that cannot be read: %w", letters, EnvFont, err)
		}
	}
	advice := "install Noto Sans CJK"
	if slices.ContainsFunc(r.missing, isPictograph) {
		advice = "a font of coloured emoji will not do, so save as .svg or .html, use a grid's Icon, install Symbola or the plain Noto Emoji"
	} else if !slices.ContainsFunc(r.missing, isEastAsian) {
		advice = "save as .svg or .html"
	}
	return fmt.Errorf("no font was found for %q, so a PNG or GIF shows boxes there: %s, or set %s to a font file that has them",
		letters, advice, EnvFont)
}

func isPictograph(letter rune) bool { return unicode.In(letter, unicode.So, unicode.Sk) }

func isEastAsian(letter rune) bool {
	return unicode.In(letter, unicode.Hangul, unicode.Han, unicode.Hiragana, unicode.Katakana)
}
