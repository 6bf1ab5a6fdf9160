package yaegi

// A goroutine that yaegi blocks cannot be interrupted, so package rt does every
// operation on a channel.

import "github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"

func (fr *frame) selectStmt(s *flat.Select) {
	var operands []value
	for _, c := range s.Cases {
		operands = append(operands, fr.literal(c.Send), fr.simple(fr.expr(c.Channel)), pointerTo(fr.variable(c.Value)))
	}
	fr.trace(s.Site)
	switch site := fr.site(s.Site); {
	case s.Chosen != nil:
		operands = append([]value{site, fr.literal(s.HasDefault)}, operands...)
		fr.emit("%s, %s = %s(%s)", fr.variable(s.Chosen), fr.variable(s.Open), fr.host("Select"), list(operands))
	case s.Cases[0].Send:
		fr.emit("%s(%s, %s)", fr.host("Send"), site, list(operands))
	default:
		fr.store(fr.variable(s.Open), fr.callHost("Receive", append([]value{site}, operands...)...))
	}
}
