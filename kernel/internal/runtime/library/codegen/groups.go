package codegen

import (
	"slices"
	"strings"
)

// A Group is some built-in packages that are large and seldom used. The kernel of a live report,
// which every reader downloads, leaves out the groups that its notebook does not use.
type Group struct {
	Name string
	// Paths are its packages', with those whose types only they mention.
	Paths []string
}

// Groups lists them all. Other packages must not mention a group's types.
func Groups() []Group {
	const gonum = "gonum.org/v1/gonum/"
	return []Group{
		{"net", strings.Fields(`net net/http net/http/httptest net/netip net/textproto mime mime/multipart
			crypto crypto/tls crypto/x509 crypto/x509/pkix encoding/asn1`)},
		{"gonum", []string{
			gonum + "mat", gonum + "stat", gonum + "stat/distuv",
			gonum + "blas", gonum + "blas/blas64", gonum + "blas/cblas128", gonum + "lapack", gonum + "lapack/lapack64",
		}},
		{"archive", strings.Fields("archive/tar archive/zip compress/bzip2 index/suffixarray")},
		{"images", strings.Fields("image/gif image/jpeg image/color/palette")},
	}
}

// GroupOf returns the group of a package, or the zero Group if every kernel has the package.
func GroupOf(path string) Group {
	for _, g := range Groups() {
		if slices.Contains(g.Paths, path) {
			return g
		}
	}
	return Group{}
}

// TagPrefix starts each build tag that leaves something out of the kernel of a live report.
const TagPrefix = "sharkbook_without_"

// Tag returns the build tag that leaves the group out.
func (g Group) Tag() string { return TagPrefix + g.Name }
