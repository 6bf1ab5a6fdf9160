package cell

import (
	"fmt"
	"go/types"
	"path"
	"regexp"
	"strings"
)

// wrongPackagePattern matches the errors that come of a name from another package
// of the same name: undefined, a function for a type, or a type for a function.
var wrongPackagePattern = regexp.MustCompile(`^undefined: (\w+)\.(\w+)|^(\w+)\.(\w+) .*is not a type$|(?:to type|conversion to) (?:"[^"]*/)?(\w+)"?\.(\w+)$`)

// hint returns advice to append to a type error that code from elsewhere often has, or "".
func (c *checker) hint(pkg *types.Package, message string) string {
	if message == "undefined: gonbui" {
		return "; " + gonbAdvice
	}
	match := wrongPackagePattern.FindStringSubmatch(message)
	if match == nil {
		return ""
	}
	name, member := match[1]+match[3]+match[5], match[2]+match[4]+match[6]
	bound, ok := pkg.Scope().Lookup(name).(*types.PkgName)
	if !ok {
		return ""
	}
	lib := c.scope.library
	if name == "display" && match[1] != "" {
		return "; to see what package display has, run display?"
	}
	for _, other := range lib.Paths() {
		if path.Base(strings.TrimSuffix(other, "/v2")) != name || other == bound.Imported().Path() || c.load(other).Scope().Lookup(member) == nil {
			continue
		}
		advice := fmt.Sprintf("import %q", other)
		if echarts, _ := lib.PathOf("echarts"); other == echarts {
			advice = "write echarts." + member + ", or " + advice
		}
		count := "two packages"
		if name == "rand" {
			count = "three packages"
		}
		return fmt.Sprintf("; there are %s named %s, and here it is %s. For the other's %s, %s", count, name, bound.Imported().Path(), member, advice)
	}
	return ""
}

const gonbAdvice = "gonb's packages work only in that kernel; use display.HTML, display.Markdown, display.Image and display.Update"

// importAdvice says what to do without a package that the library lacks.
func importAdvice(path string) string {
	if strings.HasPrefix(path, "github.com/janpfeifer/gonb/") {
		return gonbAdvice
	}
	if path == "unsafe" || path == "C" {
		return "move the code that needs it to a local package"
	}
	return "run a program that needs it with the go command"
}
