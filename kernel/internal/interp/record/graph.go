package record

import (
	"maps"
	"math"
	"slices"
)

// A graph holds, for each node, the flows into it. None is a Store.
type graph map[Node][]Flow

// add adds a flow, and reports whether it is new.
func (g graph) add(f Flow) bool {
	if f.To == f.From && f.Kind != Load || slices.Contains(g[f.To], f) {
		return false
	}
	g[f.To] = append(g[f.To], f)
	return true
}

// Stores that may write to more than mostTargets are taken together, as if each might write wherever any of them
// may. Their values go by way of the node pooled. To follow each by itself would take cubic time in a large program.
const mostTargets = 256

var pooled = Node{Name: "#pooled"}

// store makes all that each Store may write to hold the value, until that adds nothing.
func (g graph) store(stores []Flow) {
	var wide []Node
	for added := true; added; {
		added = false
		var narrow []Flow
		for _, f := range stores {
			if targets := g.targets(mostTargets, f.To); len(targets) <= mostTargets {
				narrow, added = append(narrow, f), g.storeIn(targets, f.From) || added
			} else {
				wide, added = append(wide, f.To), g.add(Flow{Hold, pooled, f.From}) || added
			}
		}
		stores, added = narrow, g.storeIn(g.targets(all, wide...), pooled) || added
	}
}

// storeIn makes the targets hold a value, and reports whether that is new.
func (g graph) storeIn(targets map[Node]bool, value Node) (added bool) {
	for n := range targets {
		if n.Address {
			added = g.add(Flow{Load, n.pointee(), value}) || added
		} else {
			added = g.add(Flow{Hold, n, value}) || added
		}
	}
	return added
}

// all is the limit of a search that has none.
const all = math.MaxInt

// targets returns the nodes whose memory a write through one of the given ones may hit. It may stop once it has more than the limit.
func (g graph) targets(limit int, pending ...Node) map[Node]bool {
	found := map[Node]bool{}
	var loaded []Node
	for pending = slices.Clone(pending); len(pending) > 0 && len(found) <= limit; pending = pending[1:] {
		if n := pending[0]; !found[n] {
			found[n] = true
			for _, f := range g[n] {
				switch f.Kind {
				case Copy:
					pending = append(pending, f.From)
				case Load:
					loaded = append(loaded, f.From)
				}
			}
		}
	}
	maps.Copy(found, g.reach(limit, loaded...))
	return found
}

// reach returns the given nodes, and all that they lead to. It may stop once it has more than the limit.
func (g graph) reach(limit int, pending ...Node) map[Node]bool {
	found := map[Node]bool{}
	for ; len(pending) > 0 && len(found) <= limit; pending = pending[1:] {
		if n := pending[0]; !found[n] {
			if found[n] = true; n.Address {
				pending = append(pending, n.pointee())
			}
			for _, f := range g[n] {
				pending = append(pending, f.From)
			}
		}
	}
	return found
}
