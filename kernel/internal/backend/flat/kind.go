package flat

import (
	"go/token"
	"reflect"
)

// The representations that operations give.
var (
	Bool = reflect.TypeFor[bool]()
	Int  = reflect.TypeFor[int]()
	Byte = reflect.TypeFor[byte]()
	Any  = reflect.TypeFor[any]()
)

// IsInteger reports whether t is an integer type.
func IsInteger(t reflect.Type) bool { return reflect.Int <= t.Kind() && t.Kind() <= reflect.Uintptr }

// IsUnsigned reports whether t is an unsigned integer type.
func IsUnsigned(t reflect.Type) bool { return reflect.Uint <= t.Kind() && t.Kind() <= reflect.Uintptr }

// IsFloat reports whether t is a floating-point type.
func IsFloat(t reflect.Type) bool { return t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64 }

// CanBeNil reports whether t's zero value is nil.
func CanBeNil(t reflect.Type) bool { return reflect.Chan <= t.Kind() && t.Kind() <= reflect.Slice }

// IsComparison reports whether op is one of == != < <= > >=.
func IsComparison(op token.Token) bool { return op.Precedence() == token.EQL.Precedence() }

// IsShift reports whether op is << or >>.
func IsShift(op token.Token) bool { return op == token.SHL || op == token.SHR }

// Opposite returns the operator that is true of e's operands just where e is false.
// An ordering of floats has none: with a NaN, a < b and a >= b are both false.
func (e *Binary) Opposite() (op token.Token, ok bool) {
	op, ok = opposites[e.Op]
	return op, ok && (op == token.EQL || op == token.NEQ || !IsFloat(e.X.Type()))
}

var opposites = map[token.Token]token.Token{
	token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ,
	token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
}
