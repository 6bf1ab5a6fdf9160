package mathml

import (
	"html"
	"strings"
)

// Tables of commands, as NAME:MEANING between spaces. They are constants so
// that a program that draws no formula pays nothing for them.
const (
	letters = " alpha:α beta:β gamma:γ delta:δ epsilon:ϵ varepsilon:ε zeta:ζ eta:η theta:θ iota:ι kappa:κ lambda:λ" +
		" mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ tau:τ phi:ϕ varphi:φ chi:χ psi:ψ omega:ω ell:ℓ "
	uprights = " Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Pi:Π Sigma:Σ Phi:Φ Psi:Ψ Omega:Ω infty:∞ emptyset:∅ partial:∂" +
		" ldots:… dots:… cdots:⋯ vdots:⋮ %:% $:$ #:# _:_ &:&amp; "
	operators = " times:× cdot:⋅ div:÷ pm:± mp:∓ ast:∗ circ:∘ oplus:⊕ le:≤ leq:≤ ge:≥ geq:≥ ne:≠ neq:≠ lt:&lt; gt:&gt;" +
		" ll:≪ gg:≫ approx:≈ sim:∼ simeq:≃ equiv:≡ propto:∝ in:∈ notin:∉ subset:⊂ subseteq:⊆ cup:∪ cap:∩" +
		" setminus:∖ land:∧ wedge:∧ lor:∨ vee:∨ neg:¬ forall:∀ exists:∃ mid:∣ to:→ gets:← rightarrow:→" +
		" leftarrow:← uparrow:↑ downarrow:↓ nwarrow:↖ nearrow:↗ searrow:↘ swarrow:↙ Rightarrow:⇒" +
		" Leftarrow:⇐ Leftrightarrow:⇔ implies:⟹ iff:⟺ mapsto:↦ int:∫ bmod:mod mod:mod "
	// Their scripts go under and over them in a displayed formula.
	limitOperators = " sum:∑ prod:∏ bigcup:⋃ bigcap:⋂ lim:lim max:max min:min "
	styledLetters  = " mathbbE:𝔼 mathbbN:ℕ mathbbQ:ℚ mathbbR:ℝ mathbbZ:ℤ mathcalO:𝒪 "
	functions      = " log ln lg exp sin cos tan gcd det deg arg "
	delimiters     = " (:( ):) [:[ ]:] {:{ }:} |:| lvert:| rvert:| vert:| lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ langle:⟨ rangle:⟩ "
	accents        = " bar:¯ overline:‾ hat:^ tilde:~ vec:→ dot:˙ "
	spaces         = " ,:0.17em ;:0.28em !:0 quad:1em qquad:2em "
)

func lookup(table, name string) (meaning string, ok bool) {
	_, rest, ok := strings.Cut(table, " "+name+":")
	meaning, _, _ = strings.Cut(rest, " ")
	return meaning, ok
}

func takesLimits(token string) bool {
	name, isCommand := strings.CutPrefix(token, `\`)
	_, ok := lookup(limitOperators, name)
	return isCommand && ok
}

// symbol returns the markup of a command that takes no argument.
func symbol(name string) (string, bool) {
	switch {
	case name == " " || name == ":":
		return space("0.25em"), true
	case name == "|":
		return `<mo stretchy="false">‖</mo>`, true
	case strings.Contains(functions, " "+name+" "):
		return `<mo lspace="0.17em" rspace="0.17em">` + name + "</mo>", true
	}
	for _, kind := range []struct{ table, open, close string }{
		{letters, "<mi>", "</mi>"},
		{uprights, `<mi mathvariant="normal">`, "</mi>"},
		{operators, `<mo stretchy="false">`, "</mo>"},
		{limitOperators, `<mo movablelimits="true" lspace="0.1em" rspace="0.17em">`, "</mo>"},
		{delimiters, `<mo stretchy="false" lspace="0" rspace="0">`, "</mo>"},
		{spaces, `<mspace width="`, `"></mspace>`},
	} {
		if meaning, ok := lookup(kind.table, name); ok {
			return kind.open + meaning + kind.close, true
		}
	}
	return "", false
}

// character returns the markup of a character that is no letter or digit.
func character(c string) string {
	switch c {
	case "-":
		return element("mo", "−")
	case "*":
		return element("mo", "∗")
	case "'":
		return `<mo lspace="0" rspace="0">′</mo>`
	case "~":
		return space("0.25em")
	case "(", ")", "[", "]", "|", "/", ".":
		return `<mo stretchy="false" lspace="0" rspace="0">` + c + "</mo>"
	}
	return element("mo", html.EscapeString(c))
}

func word(markup string) string { return `<mi mathvariant="normal">` + markup + "</mi>" }

func space(width string) string { return `<mspace width="` + width + `"></mspace>` }
