package library

// GenericSource returns a Go file that defines a package's generic functions.
func (l *Library) GenericSource(path string) (string, bool) { return "", false }
