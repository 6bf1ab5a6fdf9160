package yaegi

// In yaegi, v = T{...} makes v a new variable, cutting off pointers to the old
// one, unless the literal is in parentheses. Its elements must be plain names.

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

func (fr *frame) composite(e *flat.Composite) value {
	parts := make([]value, len(e.Parts))
	for i, part := range e.Parts {
		if parts[i] = fr.simple(fr.expr(part.Value)); e.Rep.Kind() == reflect.Struct {
			parts[i].code = e.Rep.Field(part.Index).Name + ": " + parts[i].code
		}
	}
	return fr.braces(e.Rep, parts)
}

func (fr *frame) braces(rep reflect.Type, parts []value) value {
	return fr.compute(rep, "(%s{%s})", fr.spell(rep), list(parts))
}

func (fr *frame) appendCall(e *flat.Append) value {
	s, added := fr.simple(fr.expr(e.X)), fr.simples(e.Elems)
	switch elem := s.rep.Elem(); {
	case e.Spread:
		return fr.compute(s.rep, "append(%s, %s...)", s, fr.simple(fr.convert(added[0], s.rep)))
	case elem.Kind() == reflect.Slice && elem.Elem() == elem:
		// For a type T []T, yaegi would spread the element.
		return fr.compute(s.rep, "append(%s, %s...)", s, fr.braces(s.rep, added))
	}
	return fr.compute(s.rep, "append(%s, %s)", s, list(added))
}
