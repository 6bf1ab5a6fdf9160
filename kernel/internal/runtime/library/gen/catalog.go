package main

import (
	"strings"
)

const (
	module  = "github.com/sharkbook-go/sharkbook"
	echarts = "github.com/go-echarts/go-echarts/v2"
	gonum   = "gonum.org/v1/gonum"
)

// standardPackages is the part of the standard library that solutions and
// analyses use. Of packages with one name, the first needs no import.
const standardPackages = `
	archive/tar archive/zip bufio bytes cmp compress/bzip2 compress/flate compress/gzip compress/zlib
	container/heap container/list container/ring context
	math math/big math/bits math/cmplx math/rand math/rand/v2
	crypto/hmac crypto/md5 crypto/rand crypto/sha1 crypto/sha256 crypto/sha512
	encoding encoding/base32 encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json encoding/xml
	errors flag fmt hash hash/adler32 hash/crc32 hash/crc64 hash/fnv hash/maphash html
	image image/color image/color/palette image/draw image/gif image/jpeg image/png
	index/suffixarray io io/fs io/ioutil iter log log/slog maps mime mime/multipart
	net net/http net/http/httptest net/netip net/url os os/exec os/user path path/filepath reflect regexp
	runtime runtime/debug slices sort strconv strings sync sync/atomic
	text/scanner text/tabwriter text/template html/template time unicode unicode/utf16 unicode/utf8`

// ownPackages are the folders of this module that cells use.
const ownPackages = "charts kernel/display sim sim/babyshark sim/judge sim/wizardshark"

// catalog returns the import paths that cells can use.
func catalog() []string {
	paths := strings.Fields(standardPackages)
	for dir := range strings.FieldsSeq(ownPackages) {
		paths = append(paths, module+"/"+dir)
	}
	return append(paths,
		echarts+"/charts", echarts+"/components", echarts+"/event", echarts+"/opts", echarts+"/render", echarts+"/types",
		gonum+"/floats", gonum+"/mat", gonum+"/stat", gonum+"/stat/distuv")
}

// bareName is the name that a package would like in a cell.
func bareName(path, name string) string {
	if path == echarts+"/charts" {
		return "echarts"
	}
	return name
}
