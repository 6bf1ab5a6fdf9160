// Package conformance holds only tests, which compare cells with the Go
// compiler. A program must print what the compiler's build prints, or be
// refused before it runs.
//
// Random programs, each whole and cut into cells: a few by default, and as many
// as you like on demand. One that differs is shrunk and saved:
//
//	go test ./kernel/internal/conformance -run Random -programs 2000 -seed 1000 -timeout 0
//
// The compiler's own tests, read from the Go installation:
//
//	go test ./kernel/internal/conformance -run GoTests -v -gotests
//	go test ./kernel/internal/conformance -run GoTests -v -gotests -match typeparam/list
package conformance
