package depend

import "maps"

// Written returns a copy of a variable's declaration that also has the needs of a value
// that a later cell writes to it.
func (d *Decl) Written(needs Needs, cell *Cell) *Decl {
	written := *d
	written.Header, written.Writers = maps.Clone(d.Header), map[Need]*Cell{}
	maps.Copy(written.Writers, d.Writers)
	for need, fingerprint := range needs {
		if _, known := d.Header[need]; !known {
			written.Header[need], written.Writers[need] = fingerprint, cell
		}
	}
	return &written
}

// Holding returns a copy of a variable's declaration whose Body also has the needs of
// code that is assigned to it.
func (d *Decl) Holding(code Needs) *Decl {
	holder := *d
	holder.Body = Needs{}
	maps.Copy(holder.Body, d.Body)
	maps.Copy(holder.Body, code)
	return &holder
}

// Unwritten returns a copy of a variable's declaration without the needs that later
// cells added.
func (d *Decl) Unwritten() *Decl {
	fresh := *d
	fresh.Header, fresh.Writers = maps.Clone(d.Header), nil
	for need := range d.Writers {
		delete(fresh.Header, need)
	}
	return &fresh
}
