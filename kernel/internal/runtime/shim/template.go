package shim

import (
	"fmt"
	html "html/template"
	"io"
	"regexp"
	"slices"
	text "text/template"
	"text/template/parse"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

func templateAdapters() adapterTable {
	return adapterTable{
		"(*text/template.Template).Execute": func(t *text.Template, w io.Writer, data any) error {
			return execute(textTrees(t), data, func(data any) error { return t.Execute(w, data) })
		},
		"(*text/template.Template).ExecuteTemplate": func(t *text.Template, w io.Writer, name string, data any) error {
			return execute(textTrees(t), data, func(data any) error { return t.ExecuteTemplate(w, name, data) })
		},
		"(*html/template.Template).Execute": func(t *html.Template, w io.Writer, data any) error {
			return execute(htmlTrees(t), data, func(data any) error { return t.Execute(w, data) })
		},
		"(*html/template.Template).ExecuteTemplate": func(t *html.Template, w io.Writer, name string, data any) error {
			return execute(htmlTrees(t), data, func(data any) error { return t.ExecuteTemplate(w, name, data) })
		},
	}
}

func textTrees(t *text.Template) []*parse.Tree {
	return lists.Map(t.Templates(), func(t *text.Template) *parse.Tree { return t.Tree })
}

func htmlTrees(t *html.Template) []*parse.Tree {
	return lists.Map(t.Templates(), func(t *html.Template) *parse.Tree { return t.Tree })
}

// execute calls run with the mirror of data. A template uses the methods that it
// names, and those by which a value is printed or put in a script.
func execute(trees []*parse.Tree, data any, run func(data any) error) error {
	mirror := dyn.Mirror{Callee: "a template", Notices: func(method string) bool {
		if slices.Contains([]string{"String", "Error", "Format", "GoString", "MarshalJSON", "MarshalText"}, method) {
			return true
		}
		selects := regexp.MustCompile(fmt.Sprintf(`\.%s([^\pL\d_]|$)`, method))
		return slices.ContainsFunc(trees, func(tree *parse.Tree) bool { return tree != nil && selects.MatchString(tree.Root.String()) })
	}}
	err := run(mirror.Any(data))
	mirror.Finish()
	return err
}
