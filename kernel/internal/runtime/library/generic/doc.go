// Package generic has a folder for each standard package whose generic
// functions cells can call. A folder's source.go defines those functions anew,
// for the rewriter to instantiate and the interpreter to run.
//
// They must be indistinguishable from Go's: in results, nil-ness, capacity,
// what is left in the array behind a slice, the calls made to a callback, and
// panics. The tests here compile them and compare. Since they are interpreted,
// they leave to append, copy and sort whatever those can do, and make few calls.
package generic
