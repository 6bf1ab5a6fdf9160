package mathml

import (
	"html"
	"strings"
)

// Tables of commands, as NAME:MEANING between spaces. They are constants so
// that a program that draws no formula pays nothing for them.
const (
	letters = " alpha:α beta:β gamma:γ delta:δ epsilon:ϵ varepsilon:ε zeta:ζ eta:η theta:θ iota:ι kappa:κ lambda:λ" +
		" mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ tau:τ phi:ϕ varphi:φ chi:χ psi:ψ omega:ω ell:ℓ vartheta:ϑ upsilon:υ "
	uprights = " Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Pi:Π Sigma:Σ Phi:Φ Psi:Ψ Omega:Ω Xi:Ξ backslash:\\ nabla:∇ varnothing:∅ prime:′ ddots:⋱ square:□ triangle:△ angle:∠ checkmark:✓ top:⊤ bot:⊥ infty:∞ emptyset:∅ partial:∂" +
		" ldots:… dots:… cdots:⋯ vdots:⋮ %:% $:$ #:# _:_ &:&amp; "
	operators = " times:× cdot:⋅ div:÷ pm:± mp:∓ ast:∗ circ:∘ oplus:⊕ le:≤ leq:≤ ge:≥ geq:≥ ne:≠ neq:≠ lt:&lt; gt:&gt;" +
		" ll:≪ gg:≫ approx:≈ sim:∼ simeq:≃ equiv:≡ propto:∝ in:∈ notin:∉ subset:⊂ subseteq:⊆ cup:∪ cap:∩" +
		" setminus:∖ land:∧ wedge:∧ lor:∨ vee:∨ neg:¬ forall:∀ exists:∃ mid:∣ to:→ gets:← rightarrow:→" +
		" leftarrow:← uparrow:↑ downarrow:↓ nwarrow:↖ nearrow:↗ searrow:↘ swarrow:↙ Rightarrow:⇒" +
		" Leftarrow:⇐ Leftrightarrow:⇔ implies:⟹ iff:⟺ mapsto:↦ int:∫ bmod:mod mod:mod" +
		" leftrightarrow:↔ longrightarrow:⟶ longleftarrow:⟵ Longrightarrow:⟹ Longleftrightarrow:⟺ supset:⊃ supseteq:⊇" +
		" ni:∋ nmid:∤ lnot:¬ leqslant:⩽ geqslant:⩾ lesssim:≲ gtrsim:≳ prec:≺ succ:≻ preceq:⪯ succeq:⪰ cong:≅ perp:⊥" +
		" parallel:∥ otimes:⊗ star:⋆ bullet:∙ colon:: therefore:∴ because:∵ coloneqq:≔ "
	negations = " =:≠ in:∉ equiv:≢ subset:⊄ subseteq:⊈ mid:∤ exists:∄ "
	// Their scripts go under and over them in a displayed formula.
	limitOperators = " sum:∑ prod:∏ bigcup:⋃ bigcap:⋂ lim:lim max:max min:min sup:sup inf:inf bigoplus:⨁ bigvee:⋁ bigwedge:⋀ "
	// Unicode has these letters outside the block of their alphabet.
	styledLetters = " mathbbC:ℂ mathbbH:ℍ mathbbN:ℕ mathbbP:ℙ mathbbQ:ℚ mathbbR:ℝ mathbbZ:ℤ mathbb1:𝟙" +
		" mathcalB:ℬ mathcalE:ℰ mathcalF:ℱ mathcalH:ℋ mathcalI:ℐ mathcalL:ℒ mathcalM:ℳ mathcalR:ℛ "
	textStyles = " textbf:font-weight:bold textit:font-style:italic texttt:font-family:monospace textsf:font-family:sans-serif "
	sizes      = " big:1.2em Big:1.8em bigg:2.4em Bigg:3em "
	// These change nothing that we draw.
	ignored    = ` \nonumber \notag \limits \nolimits \textstyle `
	functions  = " log ln lg exp sin cos tan gcd det deg arg dim Pr arcsin arccos arctan sinh cosh tanh cot sec csc "
	delimiters = " (:( ):) [:[ ]:] {:{ }:} |:| lvert:| rvert:| vert:| Vert:‖ lVert:‖ rVert:‖ lbrace:{ rbrace:} lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ langle:⟨ rangle:⟩ "
	accents    = " bar:¯ hat:^ widehat:^ widetilde:~ ddot:¨ overrightarrow:→ tilde:~ vec:→ dot:˙ grave:` "
	spaces     = " ,:0.17em ;:0.28em !:0 quad:1em qquad:2em "
)

var textEscapes = strings.NewReplacer(`\ `, " ", `\%`, "%", `\&`, "&", `\#`, "#", `\_`, "_", `\$`, "$")

// styledLetter returns a capital in the alphabet of mathbb or of mathcal.
func styledLetter(alphabet, letter string) (string, bool) {
	if styled, ok := lookup(styledLetters, alphabet+letter); ok || len(letter) != 1 || letter < "A" || letter > "Z" {
		return styled, ok && letter != ""
	}
	if alphabet == "mathbb" {
		return string('𝔸' + rune(letter[0]-'A')), true
	}
	return string('𝒜' + rune(letter[0]-'A')), true
}

func lookup(table, name string) (meaning string, ok bool) {
	_, rest, ok := strings.Cut(table, " "+name+":")
	meaning, _, _ = strings.Cut(rest, " ")
	return meaning, ok
}

func takesLimits(token string) bool {
	name, isCommand := strings.CutPrefix(token, `\`)
	_, ok := lookup(limitOperators, name)
	return isCommand && (ok || name == "underbrace" || name == "overbrace")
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
