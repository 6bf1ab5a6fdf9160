// Package conformance holds only tests, which compare cells with the Go
// compiler. A program must print what the compiler's build prints, or be
// refused before it runs.
//
// Random programs, each whole and cut into cells: a few by default, and as many
// as you like on demand. One that differs is shrunk and saved:
//
//	go test ./kernel/internal/tests/conformance -run Random -programs 2000 -seed 1000 -timeout 0
//
// Random histories of edits and reruns, held to the rule of package depend. The
// transcript of one that breaks it is saved:
//
//	go test ./kernel/internal/tests/conformance -run Edits -v -histories 1000 -timeout 0
//
// Both take consecutive seeds from -seed, which is 0 unless it is given, so every
// run can be repeated.
//
// The compiler's own tests, read from the Go installation. At least 95% must be
// right, and none silently wrong:
//
//	go test ./kernel/internal/tests/conformance -run GoTests -v -gotests -timeout 0
//	go test ./kernel/internal/tests/conformance -run GoTests -v -gotests -match typeparam/list
//
// All of these test the back end that SHARKBOOK_INTERPRETER names: closures, which
// is the default, yaegi, or mixed, which gives the two every other function.
package conformance
