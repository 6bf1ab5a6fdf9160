package program

import (
	"fmt"
	"go/token"
	"slices"
)

// lostChanges warns of each needed variable that one of the statements, which the
// program leaves out, has changed since the variable was declared.
func (s *search) lostChanges(statements []statement) (warnings []string) {
	changed := make([][]string, len(statements))
	for i, st := range statements {
		changed[i] = slices.Concat(st.assigned, s.changedBySetUp(st.called))
	}
	for _, it := range s.items {
		if it.keyword != token.VAR || !s.needed[it] {
			continue
		}
		for _, name := range it.names {
			for i, st := range statements {
				if st.cell >= it.cell && slices.Contains(changed[i], name) {
					warnings = append(warnings, fmt.Sprintf(
						"%s: the program leaves out this statement, which changes %s; if main relies on it, move it into a function", st.place, name))
					break
				}
			}
		}
	}
	return warnings
}

// changedBySetUp returns the variables that the named functions assign to, themselves
// or through others. It skips the functions that main needs: a statement that calls
// one of those is taken for a test of it.
func (s *search) changedBySetUp(functions []string) (names []string) {
	reached := slices.DeleteFunc(slices.Clone(s.items), func(it *item) bool { return !slices.Contains(functions, it.names[0]) })
	for i := 0; i < len(reached); i++ {
		if reached[i].keyword != token.FUNC || s.needed[reached[i]] {
			continue
		}
		assigned := assignedNames(reached[i].decl())
		for _, used := range s.uses(reached[i]) {
			if !slices.Contains(reached, used) {
				reached = append(reached, used)
			}
			for _, name := range used.names {
				if slices.Contains(assigned, name) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}
