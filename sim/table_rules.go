package sim

import (
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"sync"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// ruleFiles holds, from each problem's folder, a list of its [column.Rule] values. They
// are data, so that a program can load a sweep's file without importing its problem.
//
//go:embed */rules.json
var ruleFiles embed.FS

var rulesByProblem = sync.OnceValue(func() [][]*column.Rule {
	names, _ := fs.Glob(ruleFiles, "*/rules.json") // the pattern is right
	all := make([][]*column.Rule, len(names))
	for i, name := range names {
		data, err := ruleFiles.ReadFile(name)
		if err := errors.Join(err, json.Unmarshal(data, &all[i])); err != nil {
			panic(name + ": " + err.Error())
		}
	}
	return all
})

// sweepRules returns the rules of the sweep that a table is from, if it has seed, board
// and all the rules of one problem. Otherwise it returns nil.
func (t *Table) sweepRules() []*column.Rule {
	if !slices.Contains(t.names, "seed") || !slices.Contains(t.names, "board") {
		return nil
	}
	lacks := func(r *column.Rule) bool { return !slices.Contains(t.names, r.Name) }
	return lists.Find(rulesByProblem(), func(rules []*column.Rule) bool { return !slices.ContainsFunc(rules, lacks) })
}
