package kernel

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/worker"
)

// A magic is a command to the kernel, written at the top of a cell. One whose
// name starts with %% takes the rest of the cell as its body. After any other,
// the rest of the cell runs as usual.
type magic struct {
	name string
	args string // as %help shows them; "" if it takes none
	help string
	run  func(x *execution, ctx context.Context, c call) error
}

func (m magic) usage() string { return strings.TrimSpace(m.name + " " + m.args) }

// stdinMagic is the one magic whose body is not Go.
const stdinMagic = "%%stdin"

// A call is one use of a magic.
type call struct {
	args []string
	line int    // the number of the magic's own line
	body string // starts on the next line
}

func magics() []magic {
	return []magic{
		{"%help", "", "Show this help.", (*execution).help},
		{"%who", "", "List the variables, constants, functions and types that cells have declared.", (*execution).who},
		{"%reset", "", "Forget all that cells have declared, and stop their goroutines.", (*execution).reset},
		{"%%time", "", "Run the rest of the cell and say how long it took.", (*execution).time},
		{stdinMagic, "", "Make the rest of the cell the standard input of the next cell.", (*execution).stdin},
		{"%%check", "PROBLEM", "Judge the rest of the cell, a whole program, and say why it is wrong.", (*execution).check},
	}
}

// magicErrorf reports the wrong use of a magic.
func (x *execution) magicErrorf(c call, format string, args ...any) error {
	return errorf(kindMagic, "%s:%d: %s", x.cell.Name, c.line, fmt.Sprintf(format, args...))
}

func (x *execution) help(context.Context, call) error {
	rows := []string{}
	for _, m := range magics() {
		rows = append(rows, "  "+m.usage()+"\t"+m.help)
	}
	rows = append(rows, "  NAME?\tShow the signature and documentation of a name, such as charts.Population?")
	x.print(`A cell holds Go: imports, declarations and statements. Its final expression is shown.
The standard library and these packages need no import:
  sim, babyshark, wizardshark, judge, charts, display, echarts, opts

Try:
  charts.Population(wizardshark.Sample(5).Run(100))

Magics go at the top of a cell:
` + columns(rows))
	return nil
}

func (x *execution) who(ctx context.Context, _ call) error {
	names, err := ask[[]eval.Name](ctx, x.session, worker.Names{}, x.emit)
	if err != nil {
		return err
	}
	if len(names) == 0 {
		x.print("Nothing is declared.\n")
		return nil
	}
	var rows []string
	for _, n := range names {
		rows = append(rows, n.Kind+"\t"+n.Name+"\t"+n.Type)
	}
	x.print(columns(rows))
	return nil
}

// reset replaces the worker, which also frees its memory and undoes whatever
// cells did to the process.
func (x *execution) reset(context.Context, call) error {
	x.session.dropWorker()
	x.session.nextStdin = nil
	return x.session.ensureWorker()
}

func (x *execution) time(ctx context.Context, c call) error {
	// Any answer shows that the worker is up, so that its start is not timed.
	if _, err := ask[[]eval.Name](ctx, x.session, worker.Names{}, x.emit); err != nil {
		return err
	}
	start := time.Now()
	err := x.run(ctx, c.body, c.line+1)
	elapsed := time.Since(start)
	unit := time.Nanosecond
	for elapsed >= 1000*unit && unit < time.Second {
		unit *= 10
	}
	x.printLine(fmt.Sprint("Wall time: ", elapsed.Round(unit)))
	return err
}

func (x *execution) stdin(_ context.Context, c call) error {
	text := c.body
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n" // editors drop a cell's last newline
	}
	x.session.nextStdin = &input{reader: strings.NewReader(text)}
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
