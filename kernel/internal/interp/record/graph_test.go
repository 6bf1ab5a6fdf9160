package record

import (
	"maps"
	"testing"

	"pgregory.net/rapid"
)

// Pooling may add to where a node leads, and must never take from it.
func TestPooledStoresLoseNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		node := rapid.Custom(func(t *rapid.T) Node {
			return Node{Name: "#n", Index: rapid.IntRange(0, 11).Draw(t, "index"), Address: rapid.IntRange(0, 5).Draw(t, "address") == 5}
		})
		exact, pooling := graph{}, graph{}
		both := func(f Flow) { exact.add(f); pooling.add(f) }
		for i := range mostTargets {
			both(Flow{Copy, Node{Name: "#n"}, Node{Name: "#many", Index: i}})
		}
		var stores []Flow
		for range rapid.IntRange(1, 12).Draw(t, "flows") {
			if f := (Flow{FlowKind(rapid.IntRange(0, int(Store)).Draw(t, "kind")), node.Draw(t, "to"), node.Draw(t, "from")}); f.Kind == Store {
				stores = append(stores, f)
			} else {
				both(f)
			}
		}
		pooling.store(stores)
		for added := true; added; {
			added = false
			for _, f := range stores {
				added = exact.storeIn(exact.targets(all, f.To), f.From) || added
			}
		}
		for _, from := range []Node{node.Draw(t, "start"), {Name: "#many"}} {
			for _, search := range []func(graph, int, ...Node) map[Node]bool{graph.reach, graph.targets} {
				lost, found := search(exact, all, from), search(pooling, all, from)
				if maps.DeleteFunc(lost, func(n Node, _ bool) bool { return found[n] }); len(lost) > 0 {
					t.Fatalf("from %v, it loses %v", from, lost)
				}
			}
		}
	})
}
