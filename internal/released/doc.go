// Package released holds no code. Its tests keep two promises:
//
//  1. A program or notebook written against a release, through its exported
//     names, commands, flags or magics, keeps working in every later one.
//  2. What users stored with a release opens, whole, in every later one.
//
// Each folder of testdata is a release, and is never edited to let a change
// pass, except where the release gave a wrong result. It holds:
//
//	api.zip   the exported API, for apidiff
//	*.txtar   command-line scenarios, with the files that the release wrote
//
// The scenarios compare what must not change: printed values, CSV and JSON,
// seeded boards and exit statuses. They leave out pictures' bytes and the
// wording of help and messages.
//
// To add a release, make its api.zip in this folder of a checkout of it:
//
//	GOFLAGS=-trimpath go tool -modfile=apidiff.mod apidiff -m -w api.zip github.com/sharkbook-go/sharkbook
//	zip -d api.zip '*/internal/*'
//
// Then write its scenarios, and let its own binary fill in their results:
//
//	go test ./internal/released -run Scenarios/RELEASE -record /path/to/sharkbook
package released
