package modules

// This file writes the library.Compiled of a worker.

import (
	"fmt"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

const tableForm = `package main
import ʹlibrary "` + ourModule + `/kernel/internal/runtime/library"
import ʹrt "` + ourModule + `/kernel/internal/runtime/rt"
import ʹdyn "` + ourModule + `/kernel/internal/runtime/dyn"
%s
//line ` + rt.EntryFile + `:1:1
%s
var ` + nativeName + ` = ʹrt.Native{Recovers: %t}
var ` + processFileName + ` = ʹdyn.ProcessFile
var ʹcompiled = &ʹlibrary.Compiled{
	Program: %q, Native: &` + nativeName + `,
	Funcs: map[string]any{%s},
	Variables: map[string]any{%s},
	Types: map[string]any{%s},
	Methods: []ʹlibrary.CompiledMethod{%s},
	Shims: []ʹlibrary.CompiledShim{%s},
}
`

// A tableWriter collects the entries of the table.
type tableWriter struct {
	keys    *cell.Keys
	imports cell.Imported
	seen    map[string]bool // the types that have been visited, by key

	funcs, variables, types, methods, shims []string
	declarations                            string
}

func (p *compiledProgram) table(source string) []byte {
	w := &tableWriter{keys: cell.CompiledKeys(), imports: cell.Imported{}, seen: map[string]bool{}}
	for id, obj := range p.info.Defs {
		switch obj := obj.(type) {
		case *types.Func:
			name, sig := obj.Name(), obj.Signature()
			var receiver types.Type
			if sig.Recv() != nil {
				receiver = sig.Recv().Type()
			}
			if sig.TypeParams().Len()+sig.RecvTypeParams().Len() == 0 && (receiver == nil || !types.IsInterface(receiver)) {
				w.funcs = append(w.funcs, fmt.Sprintf("%q: %s", filepath.Base(p.file.Position(id.Pos()).Filename), w.entry(receiver, name, sig)))
				w.visit(sig)
			}
		case *types.Var:
			if obj.Parent() == p.pkg.Scope() {
				w.variables = append(w.variables, fmt.Sprintf("%q: &%s", w.keys.VariableKey(obj.Name(), obj.Type()), obj.Name()))
				w.visit(obj.Type())
			}
		case *types.TypeName:
			w.visit(obj.Type())
		}
	}
	for _, instance := range p.info.Instances { // A value may get out in an interface.
		if named, ok := instance.Type.(*types.Named); ok {
			w.visit(named)
		}
	}
	for i, obj := range p.shims {
		w.addShim(shimName(i), obj)
	}
	list := func(entries []string) string { return strings.Join(slices.Sorted(slices.Values(entries)), ",\n") }
	return fmt.Appendf(nil, tableForm, w.imports, w.declarations, p.recovers, source,
		list(w.funcs), list(w.variables), list(w.types), list(w.methods), list(w.shims))
}

func (w *tableWriter) spell(t types.Type) string { return types.TypeString(t, w.imports.Name) }

// entry returns a function that calls the named function, or the method of a receiver, and traces its panics.
// That is not inlined in it, or the closures that it makes would be named by their places in the table.
func (w *tableWriter) entry(receiver types.Type, name string, sig *types.Signature) string {
	var params, args, results []string
	if receiver != nil {
		params, args, name = []string{"ʹreceiver " + w.spell(receiver)}, []string{"ʹreceiver"}, "("+w.spell(receiver)+")."+name
	}
	for v := range sig.Params().Variables() {
		args = append(args, fmt.Sprint("ʹin", len(args)))
		params = append(params, args[len(args)-1]+" "+w.spell(v.Type()))
	}
	call := "ʹrt.NotInlined(" + name + ")(" + strings.Join(args, ", ")
	if sig.Variadic() {
		call += "..."
	}
	outs := lists.Of(sig.Results().Len(), func(i int) string { return fmt.Sprint("ʹout", i) })
	for i, out := range outs {
		results = append(results, out+" "+w.spell(sig.Results().At(i).Type()))
	}
	if results != nil {
		call = strings.Join(outs, ", ") + " = " + call
	}
	return fmt.Sprintf("func(%s) (%s) { ʹreturned := false; defer %s.Leave(&ʹreturned); %s); ʹreturned = true; return }",
		strings.Join(params, ", "), strings.Join(results, ", "), nativeName, call)
}

// visit lists a type if reflect could not make it, and then the types that a cell can reach from it.
func (w *tableWriter) visit(t types.Type) {
	t = types.Unalias(t)
	key := w.keys.Of(t)
	if w.seen[key] || !canName(t) {
		return
	}
	w.seen[key] = true
	listed, parts := false, partsOf(t)
	switch t := t.(type) {
	case *types.Named:
		if listed = t.TypeArgs().Len() > 0 && t.NumMethods() > 0; cell.IsOwn(t.Obj()) {
			listed, parts = true, append(parts, partsOf(t.Underlying())...)
			w.addMethods(t)
			w.addMethods(types.NewPointer(t))
		}
	case *types.Struct, *types.Interface:
		listed = len(parts) > 0
	}
	if listed {
		w.types = append(w.types, fmt.Sprintf("%q: (*%s)(nil)", key, w.spell(t)))
	}
	for _, part := range parts {
		w.visit(part)
	}
}

func (w *tableWriter) addMethods(receiver types.Type) {
	for selection := range types.NewMethodSet(receiver).Methods() {
		if m := selection.Obj().(*types.Func); cell.IsOwn(m) && !types.IsInterface(receiver) && canName(m.Type()) {
			sig := m.Signature()
			key := w.keys.Of(types.NewSignatureType(nil, nil, nil, sig.Params(), sig.Results(), sig.Variadic()))
			w.methods = append(w.methods, fmt.Sprintf("{%q, %q, %s}", m.Name(), key, w.entry(receiver, m.Name(), sig)))
			w.visit(sig)
		}
	}
}

// partsOf returns the types that t is written with.
func partsOf(t types.Type) (parts []types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return slices.Collect(t.TypeArgs().Types())
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Struct:
		return lists.Map(slices.Collect(t.Fields()), (*types.Var).Type)
	case *types.Interface:
		return lists.Map(slices.Collect(t.Methods()), (*types.Func).Type)
	case *types.Signature:
		return lists.Map(slices.Concat(slices.Collect(t.Params().Variables()), slices.Collect(t.Results().Variables())), (*types.Var).Type)
	}
	return nil
}

// canName reports whether a variable of the package could be declared with a type.
func canName(t types.Type) bool {
	if iface, ok := t.Underlying().(*types.Interface); ok && !iface.IsMethodSet() {
		return false
	}
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return false
	case *types.Named:
		obj := t.Obj()
		if t.TypeParams().Len() > t.TypeArgs().Len() || obj.Pkg() != nil && (obj.Parent() != obj.Pkg().Scope() || !obj.Exported() && !cell.IsOwn(obj)) {
			return false
		}
	}
	return !slices.ContainsFunc(partsOf(t), func(part types.Type) bool { return !canName(part) })
}
