package depend

import (
	"maps"
	"slices"
	"strings"
)

// A Cell is one of a notebook's cells, through all its edits.
type Cell struct {
	// Name is what messages call it. Jupyter gives it a new number each time it runs.
	Name      string
	FirstLine string
	// ID is the front end's, or "".
	ID string
	// Uses is what it names, as far as its last check has shown.
	Uses    Needs
	Deleted bool
}

func (c *Cell) String() string { return c.Name }

// A Loss says how a name came to be no longer declared.
type Loss struct {
	// By removed the name, or else Failed to make the variable.
	By     *Cell
	Failed bool
	// Rerun would declare it again. It is nil if no cell would.
	Rerun *Cell
	// Clause is set if neither is the cause, and is what String returns.
	Clause string
}

// String is a clause that follows the name.
func (l *Loss) String() string {
	switch {
	case l.Clause != "":
		return l.Clause
	case l.By.Deleted:
		return "which went with a deleted cell"
	case l.Failed:
		return "which was not made because " + l.By.Name + " failed"
	}
	return "which " + l.By.Name + " has removed"
}

// Advice is a message about outdated code, with the cells that it says to rerun.
type Advice struct {
	Text  string
	Rerun []*Cell
}

// Advise ends a message with the cells to rerun, in order, before the running cell can
// run: those that are given, and all that it or they rely on and that is outdated too.
func (names Names) Advise(message string, running *Cell, cells ...*Cell) Advice {
	plan := &rerunPlan{names: names, seen: map[*Cell]bool{}, changes: map[*Decl]bool{}}
	plan.seen[running] = true
	plan.addUsedBy(running)
	for _, c := range cells {
		plan.add(c)
	}
	if plan.order == nil && slices.Contains(cells, running) {
		plan.order = []*Cell{running}
	}
	if plan.order == nil {
		return Advice{Text: message}
	}
	titles := make([]string, len(plan.order))
	for i, c := range plan.order {
		titles[i] = c.Name
	}
	return Advice{message + ": rerun " + strings.Join(titles, ", then "), plan.order}
}

// Explain returns the message for code that has an unmet need. It starts with the subject.
func (names Names) Explain(subject string, unmet *UnmetNeed, running *Cell) Advice {
	message := subject + " " + unmet.Cause()
	switch now := unmet.Now; {
	case now != nil && now.Gone != nil && now.Gone.Rerun == nil:
		return Advice{message + ": declare it again, or edit " + unmet.Cell.Name, []*Cell{unmet.Cell}}
	case now != nil && now.Gone != nil:
		return names.Advise(message, running, now.Gone.Rerun)
	case unmet.Aspect == Redeclared, now == nil && !strings.Contains(unmet.Name, "."):
		return Advice{message + ": declare it above its first use, and rerun " + unmet.Cell.Name, []*Cell{unmet.Cell}}
	}
	return names.Advise(message, running, unmet.Cell)
}

// A rerunPlan puts cells in order, each after those that it relies on.
type rerunPlan struct {
	names   Names
	order   []*Cell
	seen    map[*Cell]bool
	changes map[*Decl]bool // see willChange
}

func (p *rerunPlan) add(c *Cell) {
	if c == nil || c.Deleted || p.seen[c] {
		return
	}
	p.seen[c] = true
	p.addUsedBy(c)
	p.order = append(p.order, c)
}

// addUsedBy adds the cells of the outdated declarations that c leads to.
func (p *rerunPlan) addUsedBy(c *Cell) {
	for _, name := range slices.Sorted(maps.Keys(p.names.Reach(c.Uses, true))) {
		switch d := p.names(name); {
		case d == nil || d.Cell == c:
		case d.Gone != nil:
			p.add(d.Gone.Rerun)
		default:
			p.addIfOutdated(d)
		}
	}
}

func (p *rerunPlan) addIfOutdated(d *Decl) {
	needs := Needs{}
	if d.CodeFingerprint != "" {
		maps.Copy(needs, d.Body)
	}
	maps.Copy(needs, d.Header)
	for _, need := range needs.sorted() {
		if p.broken(need, needs[need]) {
			p.add(d.Cell)
		}
	}
	if d.Remake != nil {
		for _, c := range d.Remake() {
			if p.seen[c] && !slices.Contains(p.order, c) { // The rest come after it.
				break
			}
			p.add(c)
		}
	}
}

// broken reports whether a need is unmet, or will be once its name's cell has been rerun.
// A name that is gone does not count: it may come back as it was.
func (p *rerunPlan) broken(need Need, fingerprint string) bool {
	d := p.names(need.Name)
	if d == nil || d.Gone != nil {
		return false
	}
	return !need.holds(d, fingerprint) || need.Aspect == SameFingerprint && p.willChange(d)
}

// willChange reports whether rerunning d's cell is likely to give it another fingerprint.
func (p *rerunPlan) willChange(d *Decl) bool {
	if changes, known := p.changes[d]; known {
		return changes
	}
	p.changes[d] = false // A type may need itself.
	needs := d.Header
	if d.ID != "" {
		needs = d.TypeNeeds
	}
	for need, fingerprint := range needs {
		if p.broken(need, fingerprint) {
			p.changes[d] = true
		}
	}
	return p.changes[d]
}
