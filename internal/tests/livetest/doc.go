// Package livetest holds the tests that publish live reports with the command, and read them in
// a browser. Building the kernel takes minutes at first, so they run only when asked:
//
//	go test ./internal/tests/livetest -live            in Chromium, as .ci/run does
//	go test ./internal/tests/livetest -live -firefox   in Firefox, which .ci/firefox installs
//	go test ./internal/tests/livetest -run '^$' -bench . -benchtime 5x
//
// The benchmark compares with Pyodide, which it gets with npm.
package livetest
