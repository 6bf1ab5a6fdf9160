//go:build !sharkbook_without_raster

package scene

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/image/font/sfnt"
)

// EnvFont is the environment variable that names a font file for the letters
// that the built-in font lacks.
const EnvFont = "SHARKBOOK_FONT"

// installedFonts maps the lower-case names of the system's font files to
// their paths.
var installedFonts = sync.OnceValue(func() map[string]string {
	paths := map[string]string{}
	for _, path := range fontFiles() {
		paths[strings.ToLower(filepath.Base(path))] = path
	}
	return paths
})

// fallbackPaths returns the files of fonts with Hangul, and then of those with symbols and emoji. A
// user's own comes first, and alone if it is missing, so that the mistake shows.
func fallbackPaths(bold bool) (paths []string) {
	if path := os.Getenv(EnvFont); path != "" {
		if _, err := os.Stat(path); err != nil {
			return nil
		}
		paths = append(paths, path)
	}
	names := []string{
		"notosanscjk-regular.ttc", "notosanscjkkr-regular.otf", "notosanskr-regular.otf", "notosanskr-regular.ttf",
		"applesdgothicneo.ttc", "malgun.ttf", "nanumgothic.ttf", "nanumbarungothic.ttf", "undotum.ttf",
		"applegothic.ttf", "gulim.ttc", "wqy-zenhei.ttc", "arial unicode.ttf",
		"notoemoji-regular.ttf", "notoemoji-variablefont_wght.ttf", "notoemoji[wght].ttf", "symbola_hint.ttf", "symbola.ttf", "symbola.otf",
		"seguisym.ttf", "seguiemj.ttf", "apple symbols.ttf", "dejavusans.ttf",
	}
	if bold {
		names = append([]string{"notosanscjk-bold.ttc", "notosanscjkkr-bold.otf", "malgunbd.ttf", "nanumgothicbold.ttf"}, names...)
	}
	for _, name := range names {
		if path, ok := installedFonts()[name]; ok {
			paths = append(paths, path)
		}
	}
	return paths
}

// readFont returns the font in a file, or the Korean one of a collection. It
// reads glyphs from the file as they are needed, since such files are large.
func readFont(file *os.File) *sfnt.Font {
	collection, err := sfnt.ParseCollectionReaderAt(file)
	if err != nil {
		return nil
	}
	var first *sfnt.Font
	for i := range collection.NumFonts() {
		f, err := collection.Font(i)
		if err != nil {
			continue
		}
		if name, _ := f.Name(nil, sfnt.NameIDFamily); strings.HasSuffix(name, " KR") {
			return f
		}
		first = cmp.Or(first, f)
	}
	return first
}
