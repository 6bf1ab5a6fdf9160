package yaegi

// In yaegi, v, ok := m[k] leaves v as it was when k is missing.

import (
	"go/token"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// entry returns m[key].
func (fr *frame) entry(m, key value) value {
	return value{code: fr.varying(m).operand(postfix) + "[" + fr.simple(key).code + "]", rep: m.rep.Elem(), form: postfix}
}

func (fr *frame) mapLoad(s *flat.MapLoad) {
	found, v := fr.entry(fr.expr(s.Map), fr.expr(s.Key)), fr.variable(s.Value)
	fr.set(v, fr.zero(v.rep).code)
	fr.emit("%s, %s = %s", v, fr.variable(s.OK), found)
}

func (fr *frame) mapStore(s *flat.MapStore) {
	v := fr.checkOperand(s.Op, fr.expr(s.Value), s.Site)
	m := fr.simple(fr.expr(s.Map))
	place := fr.entry(m, fr.expr(s.Key))
	fr.check(m.code+" == nil", s.Site, "FailNilMap")
	if s.Op != token.ASSIGN {
		v = fr.operate(place, s.Op, v)
	}
	fr.emit("%s = %s", place, fr.varying(fr.simple(v)))
}
