package carry

// After row := pkg.Rows[0], a copy of row alone would no longer be a part of pkg.Rows.
// This file finds the roots that must be copied for such a reason: see [Root.IfShared].

import (
	"cmp"
	"slices"
	"unsafe"
)

// An owned is memory that such a root leads to.
type owned struct {
	start, end uintptr
	// reach is the greatest end so far, in the order of addresses.
	reach uintptr
	root  string
}

// ownedMemory returns all of that, by address.
func ownedMemory(p *Program, lacking Lacking) (all []owned) {
	s := newSurvey(p, lacking)
	for _, root := range p.Roots {
		if !root.IfShared {
			continue
		}
		s.spans = nil
		if s.forget(); s.follow(root) != "" {
			continue
		}
		for _, found := range s.spans {
			all = append(all, owned{start: uintptr(found.start), end: found.end(), root: root.Name})
		}
		for o := range s.visited {
			all = append(all, owned{start: uintptr(o.word), end: uintptr(o.word) + 1, root: root.Name})
		}
	}
	slices.SortFunc(all, func(a, b owned) int { return cmp.Compare(a.start, b.start) })
	var reach uintptr
	for i := range all {
		reach = max(reach, all[i].end)
		all[i].reach = reach
	}
	return all
}

// noteOwners notes the roots that lead to some of the given memory too.
func (s *survey) noteOwners(p unsafe.Pointer, size uintptr) {
	i, _ := slices.BinarySearchFunc(s.owned, uintptr(p)+size, func(o owned, end uintptr) int { return cmp.Compare(o.start, end) })
	for i--; size > 0 && i >= 0 && s.owned[i].reach > uintptr(p); i-- {
		if s.owned[i].end > uintptr(p) {
			s.shared[s.owned[i].root] = true
		}
	}
}
