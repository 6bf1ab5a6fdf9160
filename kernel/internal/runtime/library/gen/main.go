// Gen derives the library's tables from the packages that cells can import. It
// runs in the library's folder, by go generate, and writes:
//
//	standard_gen.go  the standard library's compiled symbols
//	module_gen.go    ours and go-echarts'
//	GROUP_gen.go     those of each codegen.Group, behind its build tag
//	data/*.types     each package's types, in the export format of x/tools
//	data/*.json      the doc comments of our own packages
//	../dyn/forward_gen.go  the methods by which a cell's value implements our interfaces
//
// The output holds no positions and is the same on every machine, whichever
// release of Go runs the generator.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
)

// toolchain is the release whose standard library the tables describe. Their
// unexported details vary even between patch releases, so the go command is told
// to use this one, which it downloads if need be.
const toolchain = "go1.26.8"

func main() {
	log.SetFlags(0)
	log.SetPrefix("gen: ")
	files, err := generate()
	if err == nil {
		err = write(files)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// generate returns the content of each generated file.
func generate() (map[string][]byte, error) {
	pkgs, err := load(catalog())
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, pkg := range pkgs {
		var export bytes.Buffer
		if err := gcexportdata.Write(&export, nil, pkg.Types); err != nil {
			return nil, fmt.Errorf("%s: %w", pkg.PkgPath, err)
		}
		files[codegen.DataFile(pkg.PkgPath, ".types")] = export.Bytes()
		if strings.HasPrefix(pkg.PkgPath, module+"/") {
			if files[codegen.DataFile(pkg.PkgPath, ".json")], err = docsOf(pkg); err != nil {
				return nil, err
			}
		}
	}
	if files[forwardFile], err = forwardingMethods(pkgs); err != nil {
		return nil, err
	}
	standard, others := tablesOf(pkgs)
	for _, group := range codegen.Groups() {
		if files[group.Name+"_gen.go"], err = render(group.Name+"Entries", group, slices.Concat(standard, others)); err != nil {
			return nil, err
		}
	}
	if files["standard_gen.go"], err = render("standardEntries", codegen.Group{}, standard); err != nil {
		return nil, err
	}
	files["module_gen.go"], err = render("moduleEntries", codegen.Group{}, others)
	return files, err
}

// load returns the packages in the order of their paths.
func load(paths []string) ([]*packages.Package, error) {
	config := &packages.Config{
		Mode: packages.NeedName | packages.NeedTypes | packages.NeedFiles,
		Env:  append(os.Environ(), "GOOS=linux", "GOARCH=amd64", "GOTOOLCHAIN="+toolchain, "GOEXPERIMENT="),
	}
	loaded, err := packages.Load(config, paths...)
	if err != nil {
		return nil, err
	}
	if packages.PrintErrors(loaded) > 0 {
		return nil, errors.New("a package that cells use does not compile")
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int {
		return slices.Index(paths, a.PkgPath) - slices.Index(paths, b.PkgPath)
	})
	return loaded, nil
}

func docsOf(pkg *packages.Package) ([]byte, error) {
	comments, err := codegen.ReadComments(pkg.Dir, "linux")
	if err != nil {
		return nil, err
	}
	text, err := json.MarshalIndent(comments, "", "\t")
	return append(text, '\n'), err
}

// write replaces the generated files, and drops those no longer made.
func write(files map[string][]byte) error {
	if err := errors.Join(os.RemoveAll("data"), os.Mkdir("data", 0o777)); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(name, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}
