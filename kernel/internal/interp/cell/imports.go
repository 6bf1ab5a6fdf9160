package cell

import (
	"go/token"
	"strconv"
	"strings"
)

// An ImportSpec is one import of a cell.
type ImportSpec struct {
	Name, Path string // Name is "" unless the cell gives one
	Position   Position
}

// Imports returns the imports of a cell, as far as they can be read.
func Imports(source *Source) (imports []ImportSpec) {
	if !strings.Contains(source.Text, "import") {
		return nil
	}
	parsed, _ := parse(token.NewFileSet(), source)
	for _, spec := range parsed.imports {
		i := ImportSpec{Position: source.Position(spec.Path.Pos())}
		if i.Path, _ = strconv.Unquote(spec.Path.Value); spec.Name != nil {
			i.Name = spec.Name.Name
		}
		imports = append(imports, i)
	}
	return imports
}
