package mathml

import "strings"

// table reads the rows of an environment, up to its \end.
func (p *parser) table(environment string) string {
	var (
		open, closing, class string
		columns              []string // the classes of each
	)
	switch strings.TrimSuffix(environment, "*") {
	case "matrix":
	case "pmatrix":
		open, closing = "(", ")"
	case "bmatrix":
		open, closing = "[", "]"
	case "Bmatrix":
		open, closing = "{", "}"
	case "vmatrix":
		open, closing = "|", "|"
	case "cases":
		open, class = "{", "cases"
	case "aligned", "align", "split":
		class = "aligned"
	case "gathered", "gather", "equation", "multline":
		class = "gathered"
	case "eqnarray":
		class, columns = "gathered", []string{"r", "c", "l"}
	case "array":
		columns = p.columns()
	default:
		return p.unknown(`\begin{` + environment + "}")
	}
	var rows strings.Builder
	ruled := false // by an \hline since the last row
	for p.err == nil && !p.accept(`\end{`+environment+"}") {
		if p.accept(`\hline`) {
			ruled = true
			continue
		}
		var cells []string
		for i := 0; i == 0 || p.accept("&"); i++ {
			start := "<mtd>"
			if i < len(columns) {
				start = `<mtd class="` + columns[i] + `">`
			}
			row := p.row()
			if i > 0 && class == "aligned" {
				// An empty first term gives a leading relation its usual spacing.
				row = strings.Replace(row, "<mrow>", "<mrow><mi></mi>", 1)
			}
			cells = append(cells, start+row+"</mtd>")
		}
		tag := "<mtr>"
		if ruled {
			tag, ruled = `<mtr class="rule-above">`, false
		}
		rows.WriteString(tag + strings.Join(cells, "") + "</mtr>")
		if !p.accept(`\\`) && p.peek() != `\end{`+environment+"}" {
			p.fail()
		}
	}
	if ruled {
		class += " rule-below"
	}
	return fenced(open, `<mtable class="`+class+`">`+rows.String()+"</mtable>", closing)
}

// columns reads an array's {l|cr}, and returns the classes of each column.
func (p *parser) columns() (classes []string) {
	rule := ""
	for p.expect("{"); p.err == nil && !p.accept("}"); {
		switch token := p.take(); token {
		case "|":
			rule = " rule-left"
		case "l", "c", "r":
			classes, rule = append(classes, token+rule), ""
		default:
			p.unknown("an array with columns other than l, c, r and |")
		}
	}
	if rule != "" && len(classes) > 0 {
		classes[len(classes)-1] += " rule-right"
	}
	return classes
}
