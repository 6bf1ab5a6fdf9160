//go:build !js

package rt

// Step is called for each step of closure code. It has work to do only in a browser.
func Step() {}

func forgetPace() {}
