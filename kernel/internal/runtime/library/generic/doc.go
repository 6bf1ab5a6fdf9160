// Package generic has a file for each standard package whose generic functions cells can
// call. The file stands alone, and defines those functions anew, for package lower to
// instantiate. Those of maps and slices share names, and so have folders of their own.
// Packages heap, sort and strings have files only for speed.
//
// They must be indistinguishable from Go's: in results, nil-ness, capacity,
// what is left in the array behind a slice, the calls made to a callback, and
// panics. The tests here compile them and compare. Since they are interpreted,
// they leave to append, copy and sort whatever those can do, and make few calls.
package generic
