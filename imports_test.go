package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

const module = "github.com/sharkbook-go/sharkbook"

// A layer is some folders. Its packages may import each other, and those of the layers beneath.
type layer struct {
	name string
	// folders hold its packages, at any depth. A package is in the layer with the longest folder that fits.
	folders string
	// on names the layers directly beneath it.
	on string
}

// layers is the diagram in docs/architecture.md, from the top.
var layers = []layer{
	{"tests", "internal/tests kernel/internal/tests docs", "commands"},
	{"commands", ". internal/cli", "front-ends"},
	{"front-ends", "kernel/jupyter internal/notebook/runner internal/notebook/livepage internal/notebook/livereport internal/notebook/preview", "session formats"},
	{"formats", "internal/notebook", "ground"},
	{"session", "kernel", "interpreter solutions formats"},
	{"interpreter", "kernel/internal/interp", "back-ends"},
	{"back-ends", "kernel/internal/backend", "run-time"},
	{"run-time", "kernel/internal/runtime", "pictures"},
	{"pictures", "charts", "simulations"},
	{"solutions", "internal/solution", "simulations"},
	{"simulations", "sim internal/problem notebooks", "ground"},
	{"ground", "internal kernel/display", ""},
}

func layerOf(path string) (found layer) {
	longest := -1
	for _, l := range layers {
		for folder := range strings.FieldsSeq(l.folders) {
			if strings.HasPrefix(path+"/", folder+"/") && len(folder) > longest {
				found, longest = l, len(folder)
			}
		}
	}
	return found
}

// reaches reports whether other is the layer itself, or beneath it.
func (l layer) reaches(other layer) bool {
	return l == other || slices.ContainsFunc(layers, func(next layer) bool {
		return slices.Contains(strings.Fields(l.on), next.name) && next.reaches(other)
	})
}

func TestImportsPointDown(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	testenv.Must(t, err)
	checked := 0
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(strings.Replace(paths[0], module, ".", 1), "./")
		if layerOf(from).name == "" {
			t.Errorf("%s is in no layer", from)
		}
		for _, path := range paths[1:] {
			if to, ours := strings.CutPrefix(path, module+"/"); ours {
				if checked++; !layerOf(from).reaches(layerOf(to)) {
					t.Errorf("%s (%s) imports %s (%s)", from, layerOf(from).name, to, layerOf(to).name)
				}
			}
		}
	}
	if checked == 0 {
		t.Fatal("go list showed no imports")
	}
}
