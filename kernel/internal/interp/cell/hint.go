package cell

import (
	"fmt"
	"go/types"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// wrongPackagePattern matches the errors that come of a name from another package
// of the same name: undefined, a function for a type, or a type for a function.
var wrongPackagePattern = text.LazyRegexp(`^undefined: (\w+)\.(\w+)|^(\w+)\.(\w+) .*is not a type$|(?:to type|conversion to) (?:"[^"]*/)?(\w+)"?\.(\w+)$`)

// displayValuePattern matches the error of using a display call as gophernotes does, for its value.
var displayValuePattern = text.LazyRegexp(`(?s)^display\..*\(no value\) used as value$`)

// columnChartPattern matches the errors of giving names of columns to a chart that takes only numbers.
var columnChartPattern = text.LazyRegexp(`string.* in argument to (charts\.Histogram)$|in call to (charts\.Heatmap)\s+have \(.*string`)

// sweepRowPattern matches the error of giving a row of a table to a sweep's method that takes its number.
var sweepRowPattern = text.LazyRegexp(`sim\.Row\) as int value in argument to .*\.(Run|Board)$`)

// missingMethodPattern matches the error of selecting what a library's type lacks.
var missingMethodPattern = text.LazyRegexp(`undefined \(type \*(\w+)\.(\w+) has no field or method (\w+)\)$`)

// oldSourcePattern matches the error of giving a source of math/rand to what takes one of math/rand/v2, as gonum does.
var oldSourcePattern = text.LazyRegexp(`\.Source does not implement \S+\.Source \(missing method Uint64\)$`)

// hint returns advice to append to a type error that newcomers or code from elsewhere often have, or "".
func (c *checker) hint(pkg *types.Package, message string) string {
	switch {
	case message == "undefined: gonbui":
		return "; " + gonbAdvice
	case oldSourcePattern().MatchString(message):
		return "; this takes a source of math/rand/v2, so write rand.New(rand.NewSource(seed))"
	case displayValuePattern().MatchString(message):
		return "; here the call itself shows its argument, and a type shows by a method such as HTML() string"
	}
	if match := columnChartPattern().FindStringSubmatch(message); match != nil {
		return "; for a table's columns, use " + match[1] + match[2] + "Of"
	}
	if match := sweepRowPattern().FindStringSubmatch(message); match != nil {
		return "; for a row of a table, use " + match[1] + "Of"
	}
	if match := missingMethodPattern().FindStringSubmatch(message); match != nil {
		return c.tableHint(match[1], match[2], match[3])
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

// tableHint points from a built-in type, such as a sweep's results, to its table, if that has the method.
func (c *checker) tableHint(pkgName, typeName, method string) string {
	importPath, ok := c.scope.library.PathOf(pkgName)
	if !ok {
		return ""
	}
	named := c.load(importPath).Scope().Lookup(typeName)
	if named == nil {
		return ""
	}
	table := methodOf(named.Type(), "Table")
	if table == nil || table.Results().Len() != 1 || methodOf(table.Results().At(0).Type(), method) == nil {
		return ""
	}
	return "; write Table()." + method
}

// methodOf returns the signature of an exported method of t, or nil.
func methodOf(t types.Type, name string) *types.Signature {
	object, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	if method, ok := object.(*types.Func); ok {
		return method.Signature()
	}
	return nil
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
	if runtime.GOOS == "js" {
		return "this page has only the everyday packages and those that its notebook uses; download the notebook to use others"
	}
	return "run a program that needs it with the go command"
}
