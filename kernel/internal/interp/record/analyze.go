package record

import (
	"maps"
	"slices"
)

// Effects are what a statement may do to the notebook's variables.
type Effects struct {
	// Sets holds the variables that it may assign to, and Writes those through which it may
	// write. Hidden holds those whose functions may change what they have captured.
	Sets, Writes, Hidden Set
	// Links holds sets of variables that may come to share memory.
	Links [][]string
	// Addressed holds the variables that another may come to point to.
	Addressed Set
	// Gains holds what each variable may come to lead to.
	Gains map[string]Gain
	Acts  Acts
}

// A Gain is what a variable leads to, beside data.
type Gain struct {
	// Code is that of function values.
	Code []*Code
	// Input says that it leads to standard input.
	Input bool
}

// Analyze returns the effects of a statement that may run all of the code. variables holds
// those of the notebook that the code names.
func Analyze(code []*Code, variables map[string]Variable) Effects {
	e := Effects{Sets: Set{}, Writes: Set{}, Hidden: Set{}, Addressed: Set{}, Gains: map[string]Gain{}}
	g, values, captured := graph{}, map[Node]*Code{}, map[Node]bool{}
	holders := map[Node][]string{} // of what earlier statements' functions have captured
	for name, v := range variables {
		holder := Node{Name: name}
		for _, c := range v.Code {
			for _, n := range c.Captured {
				holders[n], captured[n] = append(holders[n], name), true
				g.add(Flow{Hold, holder, n})
				g.add(Flow{Load, n, holder})
			}
		}
		if v.Input {
			g.add(Flow{Hold, holder, Stdin})
		}
	}
	var stores []Flow
	var sets, writes, changes []Node
	for _, c := range code {
		for _, f := range c.Flows {
			if f.Kind == Store {
				stores = append(stores, f)
			} else {
				g[f.To] = append(g[f.To], f)
			}
		}
		for _, value := range c.Values {
			values[value.Self] = value
			for _, n := range value.Captured {
				captured[n] = true
				g.add(Flow{Hold, value.Self, n})
			}
		}
		e.Acts |= c.Acts
		sets, writes, changes = append(sets, c.Sets...), append(writes, c.Writes...), append(changes, c.Changes...)
	}
	g.store(stores)

	if g.targets(all, writes...)[Node{Name: Process}] {
		e.Acts |= Configures
	}
	for n := range g.targets(all, append(writes, changes...)...) {
		if n.Address {
			sets = append(sets, n.pointee())
		} else if e.Hidden.Add(holders[n]...); n.IsVariable() && variables[n.Name].Writable {
			e.Writes[n.Name] = true
		}
	}
	for _, n := range sets {
		if e.Hidden.Add(holders[n]...); n.IsVariable() {
			e.Sets[n.Name] = true
		}
	}
	e.follow(g, variables, values, captured)
	return e
}

// follow fills in all that depends on where the variables lead. values holds the function
// values that are made, and captured the variables that any has captured.
func (e *Effects) follow(g graph, variables map[string]Variable, values map[Node]*Code, captured map[Node]bool) {
	sharers := map[Node][]string{}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		var gain Gain
		for n := range g.reach(all, Node{Name: name}) {
			switch {
			case n == Stdin:
				gain.Input = true
			case values[n] != nil:
				gain.Code = append(gain.Code, values[n])
			case n.IsVariable() && n.Address:
				e.Addressed[n.Name] = true
				e.Links = append(e.Links, []string{name, n.Name})
			case n.IsVariable() && n.Name != name:
				gain.Code = append(gain.Code, variables[n.Name].Code...)
				fallthrough
			default:
				if variables[name].Writable || captured[n] {
					sharers[n] = append(sharers[n], name)
				}
			}
		}
		if gain.Code != nil || gain.Input {
			e.Gains[name] = gain
		}
	}
	seen := Set{}
	for n, names := range sharers {
		// Only what can be written to, or leads to that, joins those who lead to it.
		if key := Digest(names...); len(names) > 1 && !seen[key] && (!n.IsVariable() || variables[n.Name].Writable) {
			e.Links, seen[key] = append(e.Links, names), true
		}
	}
}
