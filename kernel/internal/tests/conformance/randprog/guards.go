package randprog

import (
	"fmt"
	"slices"
	"strings"
)

// This file writes code that may panic: indexes, dereferences and divisions
// under conditions that guard them, nearly do, or did until something changed.
// It is for an implementation that leaves out the checks it thinks needless.
// An expression holds one such operation at most, between && and ||, so that
// the language fixes which panic comes first.

// hazardParams are the parameters of every such function. The helper
// everyCase calls one with values in range and out of it.
const hazardParams = "i, j int, s []int, p *link"

type hazards struct {
	*generator
	indexes []string // the int variables in scope
	callees []string
	// mutable is the one variable that the function assigns to, so that the
	// others stay as a condition found them.
	mutable     string
	depth, loop int
}

// hazardStatement declares a few functions, and returns the statement that runs the last.
func (g *generator) hazardStatement() string {
	h := &hazards{generator: g, indexes: []string{"i", "j"}}
	test := g.name("fn")
	g.declare("func %s(%s) bool { return %s }", test, hazardParams, h.test(2))
	h.depth = 2
	small := h.function()
	h.depth, h.callees = 0, []string{test, small}
	return "everyCase(" + h.function() + ")"
}

func (h *hazards) function() string {
	h.mutable = h.word("i j s p none none")
	body := h.block(3)
	name := h.name("fn")
	h.declare("func %s(%s) int {\nsum, steps, a, t := 0, 0, [3]int{4, 5, 6}, s[len(s)/2:]\n_, _, _ = steps, a, t\n%sreturn sum\n}", name, hazardParams, body)
	return name
}

func (h *hazards) index() string {
	return h.indexes[max(h.IntN(len(h.indexes)), h.IntN(len(h.indexes)))]
}

// fill replaces the # in one of the forms, which | separates, with an index.
func (h *hazards) fill(forms string) string {
	return strings.ReplaceAll(pick(h.generator, strings.Split(forms, " | ")), "#", h.index())
}

func (h *hazards) access() string {
	if h.oneIn(3) {
		return h.fill(`t[#] | a[#] | (&a)[#] | int("abc"[#]) | len(s[#:]) | len(s[:#]) | len(t[1:#]) | 12 / # | 12 % # | 1 << # | s[uint8(#)]`)
	}
	return h.fill("s[#] | s[#] | s[#] | s[#-1] | s[#+1] | s[0] | s[len(s)-1] | p.value | p.value")
}

func (h *hazards) test(depth int) string {
	switch n := h.IntN(8); {
	case depth > 0 && n < 4:
		return fmt.Sprintf("(%s %s %s)", h.test(depth-1), h.word("&& && ||"), h.test(depth-1))
	case depth > 0 && n == 4:
		return "!(" + h.test(depth-1) + ")"
	case n == 5:
		return h.fill("s[#] > 1 | p.value > 1 | # < j")
	case n == 6 && h.callees != nil:
		return h.call(h.callees[0])
	}
	return h.fill("# >= 0 | # > 0 | # > -2 | # < 0 | 0 <= # | # < len(s) | # < len(s) | # <= len(s) | # >= len(s) | len(s) > # | " +
		"# < cap(s) | # < 3 | # < 4 | # != 0 | uint(#) < uint(len(s)) | (# >= 0 && # < len(s)) | (# < 0 || # >= len(s)) | " +
		"len(s) > 0 | s != nil | p != nil | p == nil")
}

func (h *hazards) call(name string) string {
	return fmt.Sprintf("%s(%s, %s, %s, p)", name, h.fill("# | # | # | #-1 | 0"), h.index(), h.word("s s t"))
}

func (h *hazards) block(most int) string {
	outer := *h
	defer func() { *h = outer }()
	h.depth++
	var code strings.Builder
	for range 1 + h.IntN(most) {
		code.WriteString(h.statement() + "\n")
	}
	return code.String()
}

func (h *hazards) statement() string {
	read := func() string { return "sum = sum*7%1000 + " + h.access() }
	forms := []production{read, read, read, h.change, h.leave, h.local,
		func() string { return h.fill("s[#]++ | a[#] = 1 | t[#] = sum | p.value++") },
		func() string {
			if h.callees == nil {
				return ""
			}
			return "sum += " + h.call(h.callees[1])
		},
	}
	if h.depth < 4 {
		forms = append(forms, h.branch, h.branch, h.branch)
	}
	if h.depth < 3 {
		forms = append(forms, h.repeat, h.repeat, h.detour)
	}
	return h.try(forms...)
}

func (h *hazards) change() string {
	var code string
	switch target := h.mutable; {
	case target == "s":
		code = h.fill("s = t | s = s[:len(s)/2] | s = nil | s, t = t, s")
	case target == "p":
		code = h.fill("p = nil | p = p.next")
	case target == "none" && h.oneIn(2):
		return ""
	default:
		if target == "none" {
			target = h.index()
		}
		code = target + h.word("++ -- -=2 =j")
		if h.oneIn(5) {
			return "*(&" + target + ") -= 2"
		}
	}
	if h.callees != nil && h.oneIn(4) {
		return "func() { " + code + " }()"
	}
	return code
}

func (h *hazards) leave() string {
	jump := "return sum - 1"
	if h.loop > 0 {
		jump = h.word("break continue continue")
	}
	return fmt.Sprintf("if %s {\n%s\n}", h.test(1), jump)
}

// newIndex must come after any code that is outside the variable's scope.
func (h *hazards) newIndex() string {
	h.indexes = append(slices.Clip(h.indexes), h.name("k"))
	return h.indexes[len(h.indexes)-1]
}

func (h *hazards) local() string {
	value := h.fill("# | # - 1 | # + 1 | -# | # % 3 | # & 3 | # / 2 | len(s) | len(s) - 1 | min(#, len(s)) | max(#, 0) | int(int8(# + 126))")
	return fmt.Sprintf("%s := %s\n_ = %[1]s", h.newIndex(), value)
}

func (h *hazards) branch() string {
	switch h.IntN(5) {
	case 0:
		return fmt.Sprintf("if %s {\n%s} else {\n%s}", h.test(2), h.block(2), h.block(2))
	case 1:
		return fmt.Sprintf("switch {\ncase %s, %s:\n%s%s\ncase %s:\n%sdefault:\n%s}",
			h.test(1), h.test(0), h.block(1), h.word("; fallthrough"), h.test(1), h.block(1), h.block(1))
	}
	return fmt.Sprintf("if %s {\n%s}", h.test(2), h.block(2))
}

// repeat counts steps, since the body may undo what the header does.
func (h *hazards) repeat() string {
	outer := *h
	defer func() { *h = outer }()
	start := h.index()
	h.newIndex()
	h.loop++
	header := strings.NewReplacer("#", h.indexes[len(h.indexes)-1], "@", start).Replace(pick(h.generator, []string{
		"# := 0; # < len(s); #++", "# := 0; # <= len(s); #++", "# := @; # < len(s); #++", "# := 0; # < len(s); #--",
		"# := 0; # < len(s); # += @", "# := len(s) - 1; # >= 0; #--", "# := len(s); # >= 0; #--", "# := 0; # < @; #++",
		"# := 1; # != 0; # += 1<<(bits.UintSize-1) - 1", "# := @; p != nil; p = p.next", "# := 0; ; #++",
		"# := range s", "# := range t", "# := range a", "# := range len(s)", "# := range @", "# := range 4", "_, # := range s",
	}))
	return fmt.Sprintf("for %s {\n_ = %s\nif steps++; steps > 9 {\nreturn sum\n}\n%s}", header, h.indexes[len(h.indexes)-1], h.block(3))
}

// detour jumps over some code, or back over it, or keeps it for later.
func (h *hazards) detour() string {
	label := h.name("label")
	switch h.IntN(6) {
	case 0:
		return fmt.Sprintf("if %s {\ngoto %s\n}\n{\n%s}\n%[2]s:\nsum++", h.test(1), label, h.block(2))
	case 1:
		return fmt.Sprintf("%s:\n{\n%s}\nif steps++; steps < 3 {\ngoto %[1]s\n}", label, h.block(2))
	case 2, 3:
		return fmt.Sprintf("{\nlater := func() int { return %s }\n%s\nsum += later()\n}", h.access(), h.change())
	}
	return ""
}
