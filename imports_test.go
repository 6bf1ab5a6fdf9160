package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/sharkbook-go/sharkbook"

// everywhere lists the small helpers for numbers, text and files, which any package may use.
const everywhere = "internal/cellpanic internal/download internal/i18n internal/lazyregexp internal/number internal/ownsource internal/process internal/rulevalue internal/number/stats internal/text internal/textfile internal/wholefile"

// layers says which of our packages each may depend on, directly or not.
// "a/..." is a and everything under it. The first line that matches applies.
var layers = [][2]string{
	{"sim/...", "sim/... internal/problem/..."},
	{"kernel/display", ""},
	{"charts/...", "charts/... sim/... internal/problem/... kernel/display internal/cellvalue internal/echarts"},
	{"kernel/jupyter/...", "kernel/... internal/nbpicture charts/... sim/... internal/problem/... internal/cellvalue internal/echarts internal/solution/..."},
	{"kernel/...", "kernel kernel/display kernel/internal/... charts/... sim/... internal/problem/... internal/cellvalue internal/echarts internal/solution/..."},
	{"notebooks", "sim/... internal/problem/..."},
	{"internal/notebook/document", "kernel/display internal/nbpicture"},
	{"internal/notebook/export/...", "internal/notebook/export/... internal/notebook/document kernel/display internal/echarts internal/nbpicture internal/notebook/prose"},
	{"internal/notebook/preview", ""},
	{"internal/notebook/prose", ""},
	{"internal/cli", "..."},
	{"internal/...", "kernel kernel/display kernel/internal/... charts/... sim/... internal/problem/... internal/notebook/document internal/cellvalue internal/echarts" +
		" internal/nbpicture internal/notebook/prose internal/solution/... internal/tests/testenv"},
	{".", "..."},
}

// cellPath lists the packages that a cell passes through, in order. Within
// kernel/, none may depend on an earlier one, and a package that is not listed
// (but for the front end and the tests) may depend on none before eval.
var cellPath = []string{
	"kernel",
	"kernel/internal/session/magic",
	"kernel/internal/session/judging",
	"kernel/internal/session/supervisor",
	"kernel/internal/session/worker",
	"kernel/internal/interp/eval",
	"kernel/internal/interp/lower",
	"kernel/internal/interp/cell",
}

// goesBack reports whether a dependency runs against cellPath.
func goesBack(from, on string) bool {
	if !matches("kernel/internal/...", from) || matches("kernel/internal/tests/conformance/...", from) {
		return false
	}
	stage := slices.Index(cellPath, from)
	if stage < 0 {
		stage = slices.Index(cellPath, "kernel/internal/interp/eval")
	}
	return slices.Contains(cellPath[:stage], on)
}

func matches(pattern, path string) bool {
	prefix, ok := strings.CutSuffix(pattern, "...")
	return path == pattern || ok && strings.HasPrefix(path+"/", prefix)
}

func mayDepend(from, on string) bool {
	for _, layer := range layers {
		if !matches(layer[0], from) {
			continue
		}
		for allowed := range strings.FieldsSeq(layer[1] + " " + everywhere) {
			if matches(allowed, on) {
				return true
			}
		}
		break
	}
	return false
}

func TestImportsPointOneWay(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(strings.Replace(paths[0], module, ".", 1), "./")
		for _, path := range paths[1:] {
			on, ours := strings.CutPrefix(path, module+"/")
			if !ours {
				continue
			}
			if checked++; !mayDepend(from, on) || goesBack(from, on) {
				t.Errorf("%s depends on %s", from, on)
			}
		}
	}
	if checked == 0 {
		t.Fatal("go list showed no imports")
	}
}
