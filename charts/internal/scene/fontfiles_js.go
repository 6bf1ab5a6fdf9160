package scene

// fontFiles returns none, since a browser shows no program its fonts.
func fontFiles() []string { return nil }
