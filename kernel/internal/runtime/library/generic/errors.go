package generic

import "errors"

// AsType is errors.As with a result in place of a target.
func AsType[E error](err error) (E, bool) {
	var found, none E
	if errors.As(err, &found) {
		return found, true
	}
	return none, false
}
