//go:build sharkbook_without_yaegi

package yaegi

import (
	"errors"
	"reflect"
)

// Linked says whether this build has the interpreter.
const Linked = false

func interpret(string, map[string]reflect.Value) error { return errors.ErrUnsupported }
