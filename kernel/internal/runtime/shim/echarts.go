package shim

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

func isECharts(path string) bool { return strings.HasPrefix(path, "github.com/go-echarts/") }

// echartsArgument converts an argument of go-echarts, which only ever encodes it as
// JSON. A box does that itself, but still pictures read the bare value better.
func echartsArgument(x any) any {
	if !isBox(x) {
		return x
	}
	want, err := json.Marshal(x)
	if got, _ := json.Marshal(dyn.Unbox(x)); err == nil && bytes.Equal(got, want) {
		return dyn.Unbox(x)
	}
	return x
}
