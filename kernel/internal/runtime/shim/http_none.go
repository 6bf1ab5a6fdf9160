//go:build sharkbook_without_net

package shim

// No cell can import net/http in this build, so there is nothing to adapt.

import (
	"go/types"
	"reflect"
)

func (s *Set) httpAdapters() adapterTable { return nil }

func (s *Set) adaptHTTPFunc(_ *types.Func, compiled reflect.Value) reflect.Value { return compiled }
