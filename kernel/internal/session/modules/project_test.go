package modules_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// unpack writes the files of an archive to a new folder.
func unpack(t *testing.T, archive string) string {
	dir := t.TempDir()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		write(dir, file.Name, string(file.Data))
	}
	return dir
}

const oldModule = `
-- go.mod --
module mine
go 1.21
godebug panicnil=1
require (
	example.invalid/lib v1.0.0
	golang.org/x/text v0.3.0
)
-- vendor/modules.txt --
# example.invalid/lib v1.0.0
## explicit; go 1.22
example.invalid/lib
# golang.org/x/text v0.3.0
## explicit; go 1.26
golang.org/x/text/extra
-- vendor/example.invalid/lib/lib.go --
package lib
func Sum() (n int) { for i := range 5 { n += i }; return n }
-- vendor/golang.org/x/text/extra/extra.go --
package extra
const Name = "extra"
-- h/fast.go --
//go:build fast
package h
const Tag = "fast"
-- h/plain.go --
//go:build !fast
package h
const Tag = "plain"
-- h/h.go --
package h
import ("example.invalid/lib"; "fmt"; "golang.org/x/text/extra"; "math/rand")
var Stamp = "none"
func Vendored() string { return fmt.Sprint(lib.Sum(), extra.Name) }
func Seeded() int { rand.Seed(1); return rand.Intn(1000) }
var Throw = func() { panic(nil) }
func Recovered() (v any) { defer func() { v = recover() }(); panic(nil) }
func Shared() int {
	var first *int
	for i := 0; i < 3; i++ { if first == nil { first = &i } }
	return *first
}
`

func TestGoModCounts(t *testing.T) {
	needWorkers(t)
	dir := unpack(t, oldModule)
	n := open(t, dir)
	n.expect("import `./h`\nfmt.Println(h.Tag, h.Seeded(), h.Recovered(), h.Shared(), h.Vendored())", "plain 81 <nil> 3 10extra\n")
	n.expect("type Set[T comparable] = map[T]bool\nvar first *int\nfor i := 0; i < 3; i++ { if first == nil { first = &i } }\nlen(Set[int]{*first: true, 0: true})", "=> 1")
	n.expect("func() { defer func() { fmt.Printf(`%T`, recover()) }(); h.Throw() }()", "*runtime.PanicNilError")

	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -tags=fast -ldflags=-X=mine/h.Stamp=linked")
	n.expect("h.Tag", "=> fast")
	write(dir, "vendor/example.invalid/lib/lib.go", "package lib\nfunc Sum() int { return 7 }\n")
	n.expect("%reset\nimport `./h`\nfmt.Println(h.Tag, h.Stamp, h.Vendored())", "fast linked 7extra\n")
	write(dir, "vendor/example.invalid/lib/more.go", "package lib\nvar _ = missing\n")
	n.expect("h.Tag", "not up to date", "undefined: missing")
}

func TestProjectsThatGoRefuses(t *testing.T) {
	for want, edit := range map[string][2]string{
		"inconsistent vendoring": {"lib v1.0.0\n\tgolang", "lib v1.1.0\n\tgolang"},
		"go1.99.0":               {"go 1.21", "go 1.21\ntoolchain go1.99.0"},
		"godebug gotypesalias=1": {`"math/rand"`, `"math/rand"; _ "go/types"`},
	} {
		t.Setenv("GOTOOLCHAIN", "path")
		open(t, unpack(t, strings.Replace(oldModule, edit[0], edit[1], 1))).expect("import `./h`", "error: ", want)
	}
}

const workspace = `
-- work --
go 1.23
use (
	./app
	./lib
)
replace example.invalid/far => ./near
-- app/go.mod --
module app
go 1.23
require example.invalid/lib v1.0.0
replace example.invalid/lib => ../old
-- app/h/h.go --
package h
import "example.invalid/lib"
var Name = lib.Name
-- old/go.mod --
module example.invalid/lib
-- old/lib.go --
package lib
const Name = "old"
-- lib/go.mod --
module example.invalid/lib
go 1.23
require example.invalid/far v1.0.0
-- lib/lib.go --
package lib
import "example.invalid/far"
const Name = "new and " + far.Name
-- near/go.mod --
module example.invalid/far
-- near/far.go --
package far
const Name = "near"
-- near/fast.go --
//go:build fast
package far
func init() { panic("the tag counts") }
`

func TestWorkspaceAndGoEnv(t *testing.T) {
	needWorkers(t)
	dir := unpack(t, workspace)
	t.Setenv("GOENV", filepath.Join(dir, "env"))
	flags := "GOFLAGS=" + os.Getenv("GOFLAGS") // They move to that file, which the environment would override.
	t.Setenv("GOFLAGS", "")
	write(dir, "env", flags+"\n")
	expect := func(want string) { t.Helper(); open(t, filepath.Join(dir, "app")).expect("import `./h`\nh.Name", want) }
	expect("=> old")
	write(dir, "go.work", string(txtar.Parse([]byte(workspace)).Files[0].Data))
	expect("=> new and near")
	write(dir, "env", flags+" -tags=fast\n")
	expect("panic: the tag counts")
}
