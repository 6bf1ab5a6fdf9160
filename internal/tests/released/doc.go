// Package released holds no code. Its tests keep two promises:
//
//  1. A program or notebook that follows a release's manual (README.md, docs and
//     notebooks) keeps working in every later one. Names that it does not show may go.
//  2. What users stored with a release opens, whole, in every later one.
//
// Each folder of testdata is a release, and is never edited to let a change
// pass, except where the release gave a wrong result, or the changelog gives an
// upgrade step. It holds:
//
//	shown.go  a use of each Go name that the manual shows, which must compile
//	*.txtar   command-line scenarios, with the files that the release wrote
//
// So a change that keeps every call compiling, such as a new variadic parameter,
// is no break. The scenarios compare what must not change: printed values, CSV
// and JSON, seeded boards and exit statuses. They leave out pictures' bytes, the
// rounding of shown numbers, and the wording of help and messages.
//
// To add a release, copy the latest shown.go and bring it in line with the new
// manual. Put the manual's cells in manual.txtar, and write scenarios for what the
// release adds or stores. Then let its own binary fill in their results:
//
//	go test ./internal/tests/released -run Scenarios/RELEASE -record /path/to/sharkbook
package released
