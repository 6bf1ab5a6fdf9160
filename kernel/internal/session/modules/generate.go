package modules

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"text/template"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
)

// mainTemplate shares its package with the cells under %%compile, and so uses none of their names.
const mainTemplate = `package main

import (
	ʹlibrary "` + ourModule + `/kernel/internal/runtime/library"
	ʹworker "` + ourModule + `/kernel/internal/session/worker"
{{with .Main}}
	browser {{printf "%q" .}}
{{end}}{{range $i, $p := .Tables}}
	{{if or .Funcs .Vars .Types}}ʹp{{$i}}{{else}}_{{end}} {{printf "%q" .Path}}
{{- end}}
)

func main() {
	added := []ʹlibrary.Added{
	{{- range $i, $p := .Tables}}{
		Path: {{printf "%q" .Path}}, Imports: {{printf "%#v" .Imports}}, Dir: {{printf "%q" .Dir}}, Opaque: {{.Opaque}},
		Digest: {{printf "%q" .Digest}}, Standard: {{.Standard}}, Sought: {{printf "%#v" .Sought}},
		Export: {{printf "%q" .Export}},
		Values: map[string]any{
		{{- range .Funcs}}
			"{{.}}": ʹp{{$i}}.{{.}},
		{{- end}}
		{{- range .Vars}}
			"{{.}}": &ʹp{{$i}}.{{.}},
		{{- end}}
		},
		Types: map[string]any{
		{{- range .Types}}
			"{{.}}": (*ʹp{{$i}}.{{.}})(nil),
		{{- end}}
		},
	},{{end}}
	}
	{{- if .Main}}
	ʹworker.InBrowser(added)
	browser.Main()
	{{- else}}
	ʹworker.Serve(added, {{if .Compiled}}ʹcompiled{{else}}nil{{end}})
	{{- end}}
}
`

// A symbolTable is what the generated main says of one package: see library.Added.
type symbolTable struct {
	codegen.Symbols
	Path, Dir string
	Digest    string
	Imports   []string
	Standard  bool
	Opaque    bool
	Sought    []string
	Export    []byte
}

// generate adds the worker's main to the overlay, the packages' hooks, and the methods
// by which a cell's types can implement the packages' interfaces.
func (b *builder) generate(packages packageSet) error {
	b.recordDigests(packages)
	imports := map[string][]string{}
	for _, imported := range b.Request.Imports {
		imports[b.paths[imported]] = append(imports[b.paths[imported]], imported)
	}
	var tables []symbolTable
	var added []*types.Package
	forwards, loaded := newForwardFile(), map[string]*types.Package{}
	for _, path := range slices.Sorted(maps.Keys(imports)) {
		pkg, err := readTypes(packages[path], loaded)
		if err != nil {
			return &Error{Import: imports[path][0], Reason: "cannot read the types of " + imports[path][0] + "; build sharkbook again with this Go", Details: err.Error()}
		}
		var export bytes.Buffer
		if err := gcexportdata.Write(&export, nil, pkg); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		tables = append(tables, symbolTable{
			Symbols: codegen.SymbolsOf(codegen.Exports(pkg)), Path: path, Dir: packages[path].Dir, Digest: b.Digests[path],
			Imports: imports[path], Export: export.Bytes(), Standard: packages[path].Standard,
			Opaque: packages.isOpaque(packages[path]), Sought: packages.soughtMethods(packages[path]),
		})
		if b.Request.forBrowser() { // which is published
			tables[len(tables)-1].Dir = ""
		}
		forwards.addDeclared(pkg)
		added = append(added, pkg)
	}
	for _, pkg := range added { // The interfaces that cells can name have the first claim to a method.
		forwards.addWanted(pkg)
	}
	if err := b.declareVariables(packages); err != nil {
		return err
	}
	asserted, err := b.addHooks(packages)
	if err != nil {
		return err
	}
	for _, pkg := range added {
		for _, t := range asserted[pkg.Path()] {
			forwards.addInterface(t, "an interface that "+pkg.Name()+" looks for")
		}
	}
	var main bytes.Buffer
	err = template.Must(template.New("").Parse(mainTemplate)).Execute(&main, struct {
		Main     string
		Tables   []symbolTable
		Compiled bool
	}{b.Request.Browser.Main, tables, b.Request.Compiled != ""})
	if b.Request.Compiled != "" {
		err = errors.Join(err, b.addCompiled(tables))
	}
	if source := forwards.source(); source != nil {
		err = errors.Join(err, b.addFile(filepath.Join(b.sourceDir, "kernel/internal/runtime/dyn/forward_added.go"), source))
	}
	return errors.Join(err, b.addFile(filepath.Join(b.sourceDir, mainPackage, "main.go"), main.Bytes()))
}

// readTypes reads what the compiler has recorded of a package.
func readTypes(p *listedPackage, loaded map[string]*types.Package) (*types.Package, error) {
	archive, err := os.Open(p.Export)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	export, err := gcexportdata.NewReader(bufio.NewReader(archive)) //nolint:staticcheck // Before Go 1.28, go list -export gives an archive.
	if err != nil {
		return nil, err
	}
	return gcexportdata.Read(export, token.NewFileSet(), loaded, p.ImportPath)
}
