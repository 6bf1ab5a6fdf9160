package magic

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

func help(_ context.Context, c call) error {
	rows := lists.Map(all(), func(m magic) string { return "  " + m.usage() + "\t" + m.help })
	rows = append(rows, "  NAME?\tShow the signature and documentation of a name, such as charts.Population?")
	rows = append(rows, "  !COMMAND\tRun a line in the shell, as in !go version.")
	c.print(`A cell holds Go: imports, declarations and statements. Its final expression is shown.
The everyday standard packages, and these, need no import:
  sim, babyshark, wizardshark, judge, charts, display, echarts, opts, components, stat, distuv, mat, floats
Importing any other module, or a folder such as "./helpers", needs Go.

Try:
  charts.Population(wizardshark.Sample(5).Run(100))

Magics go at the top of a cell:
` + columns(rows))
	return nil
}

// columns aligns rows whose fields are separated by tabs.
func columns(rows []string) string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(w, row)
	}
	w.Flush()
	return b.String()
}
