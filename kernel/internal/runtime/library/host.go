package library

import (
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"math/bits"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
)

// hostPackages returns incomplete packages that hold the constants whose
// values depend on the platform. The type data describes linux/amd64, and
// reading it keeps whatever a package already declares.
func hostPackages() []*types.Package {
	return []*types.Package{
		packageOf("math",
			untyped("MaxInt", types.UntypedInt, math.MaxInt),
			untyped("MinInt", types.UntypedInt, math.MinInt),
			hostConstant{"MaxUint", types.UntypedInt, constant.MakeUint64(math.MaxUint)}),
		packageOf("math/bits", untyped("UintSize", types.UntypedInt, bits.UintSize)),
		packageOf("strconv", untyped("IntSize", types.UntypedInt, strconv.IntSize)),
		packageOf("os",
			integer("O_RDONLY", os.O_RDONLY),
			integer("O_WRONLY", os.O_WRONLY),
			integer("O_RDWR", os.O_RDWR),
			integer("O_APPEND", os.O_APPEND),
			integer("O_CREATE", os.O_CREATE),
			integer("O_EXCL", os.O_EXCL),
			integer("O_SYNC", os.O_SYNC),
			integer("O_TRUNC", os.O_TRUNC),
			untyped("PathSeparator", types.UntypedRune, os.PathSeparator),
			untyped("PathListSeparator", types.UntypedRune, os.PathListSeparator),
			hostConstant{"DevNull", types.UntypedString, constant.MakeString(os.DevNull)}),
		packageOf("path/filepath",
			untyped("Separator", types.UntypedRune, filepath.Separator),
			untyped("ListSeparator", types.UntypedRune, filepath.ListSeparator)),
		packageOf("runtime",
			hostConstant{"GOOS", types.String, constant.MakeString(runtime.GOOS)},
			hostConstant{"GOARCH", types.String, constant.MakeString(runtime.GOARCH)}),
	}
}

type hostConstant struct {
	name  string
	kind  types.BasicKind
	value constant.Value
}

func untyped(name string, kind types.BasicKind, value int64) hostConstant {
	return hostConstant{name, kind, constant.MakeInt64(value)}
}

func integer(name string, value int) hostConstant {
	return hostConstant{name, types.Int, constant.MakeInt64(int64(value))}
}

func packageOf(importPath string, constants ...hostConstant) *types.Package {
	pkg := types.NewPackage(importPath, path.Base(importPath))
	for _, c := range constants {
		pkg.Scope().Insert(types.NewConst(token.NoPos, pkg, c.name, types.Typ[c.kind], c.value))
	}
	return pkg
}
