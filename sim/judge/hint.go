package judge

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
)

// printCode holds, for each language, lines that print the grid GRID, of ROWS by COLS.
var printCode = map[string]string{
	"go": `for r := 0; r < ROWS; r++ {
	fmt.Fprintln(os.Stderr, GRID[r][:COLS])
}
fmt.Fprintln(os.Stderr)`,

	"c": `for (int r = 0; r < ROWS; r++) {
    for (int c = 0; c < COLS; c++) fprintf(stderr, "%d ", (int)GRID[r][c]);
    fprintf(stderr, "\n");
}
fprintf(stderr, "\n");`,

	"cpp": `for (int r = 0; r < ROWS; r++) {
    for (int c = 0; c < COLS; c++) std::cerr << GRID[r][c] << ' ';
    std::cerr << '\n';
}
std::cerr << '\n';`,

	"java": `for (int r = 0; r < ROWS; r++) {
    for (int c = 0; c < COLS; c++) System.err.print(GRID[r][c] + " ");
    System.err.println();
}
System.err.println();`,

	"python": `import sys
for row in GRID:
    print(*row, file=sys.stderr)
print(file=sys.stderr)`,

	"javascript": `for (const row of GRID) console.error(row.join(" "));
console.error();`,
}

// howToPrint tells a solver what to add for a comparison step by step.
func howToPrint(spec *trace.Spec, language string) passage {
	intro := i18n.Phrasef("A print lets the check compare every step. %s With your own names:", spec.Expected)
	code, ok := printCode[language]
	if !ok {
		intro, code = i18n.Phrasef("A print lets the check compare every step. %s In C++, for example:", spec.Expected), printCode["cpp"]
	}
	return quoting(intro, strings.NewReplacer("GRID", spec.GridName, "ROWS", spec.RowsName, "COLS", spec.ColsName).Replace(code))
}
