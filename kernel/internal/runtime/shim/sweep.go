package shim

import (
	"go/constant"
	"go/types"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim"
)

// TakesRowNumber reports whether fn is a method of a sweep's results whose last argument is the number of a row.
func TakesRowNumber(fn *types.Func) bool {
	path, method, _ := strings.Cut(fn.FullName(), ".Results).")
	return inModule(strings.TrimPrefix(path, "(*")) && (method == "Run" || method == "RunContext" || method == "Board")
}

// ReadsBoardColumn reports whether a call of fn with a constant, or nil, gives a row's column board.
func ReadsBoardColumn(fn *types.Func, argument constant.Value) bool {
	return fn.FullName() == "("+module+"sim.Row).Int" && argument != nil && argument.ExactString() == `"board"`
}

// CheckBoardsAreRows panics unless each row of a sweep's results has the board of its own number.
func CheckBoardsAreRows(results interface{ Table() *sim.Table }) {
	if t := results.Table(); t.Len() > 0 && (t.Row(0).Int("board") != 0 || t.Row(t.Len()-1).Int("board") != t.Len()-1) {
		panic(&sim.Error{Message: "in this sweep the column board is not a row's number, which Run and Board take; " +
			"give the row itself to RunOf or BoardOf, as in results.RunOf(row)"})
	}
}
