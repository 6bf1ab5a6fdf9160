//go:build !sharkbook_without_gonum

package worker

import (
	"fmt"
	"reflect"

	"gonum.org/v1/gonum/mat"
)

// matrixMargin is how many rows and columns are shown at each edge of a large matrix.
const matrixMargin = 10

// addressMatrix returns a pointer to a value such as a mat.Dense, since only that is a
// mat.Matrix. It returns any other value as it is.
func addressMatrix(v any) any {
	t := reflect.TypeOf(v)
	if t == nil || t.PkgPath() != reflect.TypeFor[mat.Dense]().PkgPath() || !reflect.PointerTo(t).Implements(reflect.TypeFor[mat.Matrix]()) {
		return v
	}
	pointer := reflect.New(t)
	pointer.Elem().Set(reflect.ValueOf(v))
	return pointer.Interface()
}

func isMatrix(v any) bool {
	_, ok := v.(mat.Matrix)
	return ok
}

// matrixText lays out a value for which isMatrix holds.
func matrixText(v any) string {
	m, _ := v.(mat.Matrix)
	return fmt.Sprint(mat.Formatted(m, mat.Squeeze(), mat.Excerpt(matrixMargin)))
}
