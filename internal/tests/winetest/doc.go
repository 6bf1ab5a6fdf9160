// Package winetest holds the tests that run the Windows build under Wine. They
// run only on demand, by .ci/wine, which installs what they need.
package winetest
