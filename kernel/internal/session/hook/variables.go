package hook

import "maps"

var variables = map[string]any{}

// Declare is given pointers to the variables of a local package, by its path and their names,
// as it is initialised.
func Declare(pointers map[string]any) { maps.Copy(variables, pointers) }

// Variables returns all that Declare has been given.
func Variables() map[string]any { return variables }
