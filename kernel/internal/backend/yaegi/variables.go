package yaegi

// yaegi's frames cannot be looked into. So the deferred call that adds a frame to a panic's
// stack is given the variables, which yaegi reads only as it makes that call.

import (
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A listing says what the arguments of such a call are.
type listing struct {
	shown map[*rt.Site][]listed
	args  []any // while a frame unwinds
}

// A listed variable has a value, or else is the argument at an index.
type listed struct {
	rt.Variable
	index int
}

// passesAddress reports whether a variable is too large to copy at each return.
func passesAddress(rep reflect.Type) bool { return rep.Size() > 64 }

// Variables implements rt.Locals.
func (l listing) Variables(site *rt.Site) (variables []rt.Variable) {
	for _, v := range l.shown[site] {
		switch rep := v.Type.Rep; {
		case v.Value.IsValid():
		case passesAddress(rep):
			v.Value = reflect.ValueOf(l.args[v.index]).Elem()
		default:
			v.Value = reflect.New(rep).Elem()
			flat.StoreContent(v.Value, l.args[v.index])
		}
		variables = append(variables, v.Variable)
	}
	return variables
}

// listVariables returns the listing for some sites, and its arguments, each after a comma. It leaves
// out the variables in hidden.
func (fr *frame) listVariables(sites []*rt.Site, hidden map[*flat.Var]bool) (l listing, args string) {
	l.shown = map[*rt.Site][]listed{}
	var codes []string
	for _, site := range sites {
		for ; site != nil && l.shown[site] == nil; site = site.Caller {
			for _, v := range fr.fn.Shown[site] {
				code, named := fr.names[v.Var]
				switch {
				case v.Var == nil:
				case !named || hidden[v.Var] || v.Var.Owner != fr.fn && !slices.Contains(fr.fn.Free, v.Var):
					continue
				case passesAddress(v.Var.Rep):
					code = "&" + code
				}
				if v.Var != nil && !slices.Contains(codes, code) {
					codes = append(codes, code)
				}
				l.shown[site] = append(l.shown[site], listed{v.Variable, slices.Index(codes, code)})
			}
		}
	}
	return l, strings.Join(append([]string{""}, codes...), ", ")
}

// noteCall returns the statement by which a frame adds its call in progress to a panic's stack.
func (fr *frame) noteCall() string {
	l, args := fr.listVariables(fr.sites, fr.inLoops)
	sites, runtime := fr.sites, fr.runtime
	note := func(number int, args ...any) {
		if number > 0 {
			runtime.NoteCalls(func(yield func(*rt.Site, rt.Locals) bool) { yield(sites[number-1], listing{l.shown, args}) })
		}
	}
	return "defer " + fr.export("Note", reflect.ValueOf(note)) + "(" + fr.at + args + ")"
}

// noteOrigin returns what goes before a call that is sure to panic at a site.
func (fr *frame) noteOrigin(site *rt.Site) string {
	l, args := fr.listVariables([]*rt.Site{site}, nil)
	if len(l.shown) == 0 {
		return ""
	}
	runtime := fr.runtime
	note := func(_ int, args ...any) { runtime.NoteOrigin(listing{l.shown, args}) }
	return "defer " + fr.export("Origin", reflect.ValueOf(note)) + "(0" + args + "); "
}

// panicSite returns the site of a call of the host that raises a panic, which is its first argument.
func panicSite(call *flat.Call) *rt.Site {
	if len(call.Args) == 0 {
		return nil
	}
	first, ok := call.Args[0].(*flat.Const)
	if !ok {
		return nil
	}
	site, _ := reflect.TypeAssert[*rt.Site](first.Value)
	return site
}
