// A program's own types, with their tags, in encoding/xml, templates and log/slog.
package main

import (
	"encoding/xml"
	"fmt"
	html "html/template"
	"log"
	"log/slog"
	"os"
	"strings"
	"text/template"
)

type Size int

type place struct {
	Row int `xml:"row,attr"`
}

type Fish struct {
	place
	Name   string   `xml:"name,attr"`
	Size   Size     `xml:"size,omitempty"`
	Tags   []string `xml:"tags>tag"`
	Young  []*Fish  `xml:"young"`
	Extra  any      `xml:"extra,omitempty"`
	Skip   int      `xml:"-"`
	secret int
}

func (f Fish) Weight() int { return 3 * int(f.Size) }

type School struct {
	XMLName xml.Name `xml:"school"`
	Members []Fish   `xml:"fish"`
}

type Dir int

func (d Dir) String() string { return "north" }

type Token string

func (Token) LogValue() slog.Value { return slog.StringValue("hidden") }

type Code int

func (c Code) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "c%d", int(c)), nil }

type Failure struct{ N int }

func (f Failure) Error() string { return fmt.Sprint("failure ", f.N) }

func show(data []byte, err error) { fmt.Println(string(data), err) }

func main() {
	fish := Fish{place: place{4}, Name: "a<b", Size: 2, Tags: []string{"x", "y"}, Young: []*Fish{{Name: "fry"}}, secret: 1}
	show(xml.Marshal(fish))
	show(xml.Marshal([]any{&fish, Size(3), 4, Fish{Extra: place{7}}}))
	show(xml.MarshalIndent(School{Members: []Fish{fish}}, "", " "))
	show(xml.Marshal((*Fish)(nil)))

	school := School{Members: []Fish{{secret: 9}}}
	err := xml.Unmarshal([]byte(`<school><fish row="2" name="n"><size>5</size><young><young name="deep"/></young></fish></school>`), &school)
	last := school.Members[1]
	fmt.Println(err, school.Members[0].secret, last.Row, last.Size, last.Weight(), last.Young[0].Young[0].Name)
	fmt.Println(xml.NewDecoder(strings.NewReader("<tank/>")).Decode(&school))

	functions := template.FuncMap{"upper": strings.ToUpper, "weight": func(f any) int { return f.(Fish).Weight() }}
	t := template.Must(template.New("").Funcs(functions).Parse(
		"{{range .all}}{{upper .Name}} {{.Row}} {{if .Size}}{{.Size}}{{end}} {{weight .}} {{len .Young}};{{end}} {{.one.Name}} {{eq .n 2}} {{.at}}\n"))
	fmt.Println(t.Execute(os.Stdout, map[string]any{"all": []Fish{fish, {}}, "one": &fish, "n": Size(2), "at": place{1}}))
	fmt.Println(template.Must(template.New("").Parse("{{.secret}}")).Execute(os.Stdout, fish) != nil)
	fmt.Println(html.Must(html.New("").Parse("<b>{{.Name}}</b><script>f({{.Tags}})</script>\n")).Execute(os.Stdout, fish))

	options := &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if _, isSize := a.Value.Any().(Size); isSize || a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}}
	args := []any{"at", place{1}, "dir", Dir(1), "token", Token("t"), "code", Code(3), "err", Failure{2}, "size", Size(1), slog.Any("all", []Dir{1})}
	slog.New(slog.NewTextHandler(os.Stdout, options)).Info("text", args...)
	slog.New(slog.NewJSONHandler(os.Stdout, options)).With("at", &place{2}).Warn("json", args...)

	log.SetOutput(os.Stdout)
	log.SetFlags(0)
	slog.Debug("not shown")
	slog.Info("two words", "level", 1, "dir", Dir(1))
	slog.SetDefault(slog.With("n", 1).WithGroup("g"))
	slog.Error("", "k", "a b")
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stdout, options)))
	log.Print("through slog")
}
