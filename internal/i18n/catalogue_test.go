package i18n

import (
	"go/constant"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/tools/go/packages"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

const self = "github.com/sharkbook-go/sharkbook/internal/i18n"

// users returns the packages that may hold messages, with their types.
func users(t *testing.T) []*packages.Package {
	t.Helper()
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports, Dir: "../.."}, "./...")
	testenv.Must(t, err)
	var paths []string
	for _, p := range all {
		// The packages of problems and of charts may write a Message without importing its package.
		if p.Imports[self] != nil || strings.Contains(p.PkgPath, "/sim/") || strings.Contains(p.PkgPath, "/charts/") {
			paths = append(paths, p.PkgPath)
		}
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, paths...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not load: ", err)
	}
	return loaded
}

// messages returns the place of each constant Message.
func messages(t *testing.T) map[string]string {
	t.Helper()
	found := map[string]string{}
	for _, p := range users(t) {
		for e, typed := range p.TypesInfo.Types {
			if typed.Value != nil && typed.Type.String() == self+".Message" && constant.StringVal(typed.Value) != "" {
				found[constant.StringVal(typed.Value)] = p.Fset.Position(e.Pos()).String()
			}
		}
	}
	return found
}

func TestCatalogueHasEveryMessageAndNoOther(t *testing.T) {
	missing := messages(t)
	for _, e := range korean {
		if _, ok := missing[e.english]; !ok {
			t.Errorf("the catalogue repeats %q, or nothing uses it", e.english)
		}
		delete(missing, e.english)
	}
	for _, english := range slices.Sorted(maps.Keys(missing)) {
		t.Errorf("%s: korean.go lacks {%q, \"\"},", missing[english], english)
	}
}

var verb = regexp.MustCompile(`%%|%([-+#0-9.]*)(?:\[(\d+)\])?([a-zA-Z])`)

// verbs maps the number of each argument of a format to its verb.
func verbs(format string) map[int]string {
	all, n := map[int]string{}, 0
	for _, m := range verb.FindAllStringSubmatch(format, -1) {
		if m[0] == "%%" {
			continue
		}
		if n++; m[2] != "" {
			n, _ = strconv.Atoi(m[2])
		}
		all[n] = m[1] + m[3]
	}
	return all
}

func TestTranslationsAreKoreanAndKeepTheirArguments(t *testing.T) {
	for _, e := range korean {
		if !strings.ContainsFunc(e.korean, func(r rune) bool { return unicode.Is(unicode.Hangul, r) }) && !strings.Contains(e.korean, "~") {
			t.Errorf("%q is not Korean", e.korean)
		}
		if !maps.Equal(verbs(e.english), verbs(e.korean)) {
			t.Errorf("%q and %q format different arguments", e.english, e.korean)
		}
	}
}
