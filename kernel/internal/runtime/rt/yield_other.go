//go:build !js

package rt

// Step is called for each step of closure code. It has work to do only in a browser.
func Step() {}

// Nest is called as closure code is entered from Go. It has work to do only in a browser.
func Nest() {}

// Unnest is called as that code returns.
func Unnest() {}

func forgetPace() {}
