package cell

import (
	"fmt"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/lazyregexp"
)

// wrongPackagePattern matches the errors that come of a name from another package
// of the same name: undefined, a function for a type, or a type for a function.
var wrongPackagePattern = lazyregexp.New(`^undefined: (\w+)\.(\w+)|^(\w+)\.(\w+) .*is not a type$|(?:to type|conversion to) (?:"[^"]*/)?(\w+)"?\.(\w+)$`)

// displayValuePattern matches the error of using a display call as gophernotes does, for its value.
var displayValuePattern = lazyregexp.New(`(?s)^display\..*\(no value\) used as value$`)

// hint returns advice to append to a type error that code from elsewhere often has, or "".
func (c *checker) hint(pkg *types.Package, message string) string {
	switch {
	case message == "undefined: gonbui":
		return "; " + gonbAdvice
	case displayValuePattern().MatchString(message):
		return "; here the call itself shows its argument, and a type shows by a method such as HTML() string"
	}
	match := wrongPackagePattern().FindStringSubmatch(message)
	if match == nil {
		return ""
	}
	name, member := match[1]+match[3]+match[5], match[2]+match[4]+match[6]
	bound, ok := pkg.Scope().Lookup(name).(*types.PkgName)
	if !ok {
		return ""
	}
	if name == "display" && match[1] != "" {
		return "; to see what package display has, run display?"
	}
	return c.namesakeHint(name, bound.Imported(), member)
}

// namesakeHint points to a package that has the member, and the same name as the one in use.
func (c *checker) namesakeHint(name string, inUse *types.Package, member string) string {
	lib := c.scope.library
	others := slices.DeleteFunc(lib.Paths(), func(other string) bool {
		return path.Base(strings.TrimSuffix(other, "/v2")) != name || c.load(other) == inUse
	})
	i := slices.IndexFunc(others, func(other string) bool { return c.load(other).Scope().Lookup(member) != nil })
	if i < 0 {
		return ""
	}
	advice := fmt.Sprintf("import %q", others[i])
	if echarts, _ := lib.PathOf("echarts"); others[i] == echarts {
		advice = "write echarts." + member + ", or " + advice
	}
	count := "two"
	if len(others) > 1 {
		count = "several"
	}
	return fmt.Sprintf("; there are %s packages named %s, and here it is %s. For the other's %s, %s",
		count, name, lib.ImportPath(inUse.Path()), member, advice)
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
