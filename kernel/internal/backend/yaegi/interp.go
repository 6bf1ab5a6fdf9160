//go:build !sharkbook_without_yaegi

package yaegi

import (
	"io"
	"reflect"

	"github.com/traefik/yaegi/interp"
)

// Linked says whether this build has the interpreter. The kernel of a live report does
// without it if it can, since it would be a tenth of every reader's download.
const Linked = true

// interpret runs a file in an interpreter of its own.
func interpret(source string, symbols map[string]reflect.Value) error {
	// yaegi prints a line for every frame that a panic passes.
	interpreter := interp.New(interp.Options{Stderr: io.Discard})
	if err := interpreter.Use(interp.Exports{hostPath + "/" + hostPath: symbols}); err != nil {
		return err
	}
	_, err := interpreter.Eval(source)
	return err
}
