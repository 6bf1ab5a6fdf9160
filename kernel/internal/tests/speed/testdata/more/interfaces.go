// An expression tree, evaluated through an interface and measured with a type switch.
package main

import "fmt"

type Expr interface{ Eval(x float64) float64 }

type (
	Number   float64
	Variable struct{}
	Sum      struct{ L, R Expr }
	Product  struct{ L, R Expr }
)

func (n Number) Eval(float64) float64     { return float64(n) }
func (Variable) Eval(x float64) float64   { return x }
func (s Sum) Eval(x float64) float64      { return s.L.Eval(x) + s.R.Eval(x) }
func (p *Product) Eval(x float64) float64 { return p.L.Eval(x) * p.R.Eval(x) }

func build(depth, salt int) Expr {
	switch {
	case depth == 0 && salt%2 == 0:
		return Number(salt%7) / 10
	case depth == 0:
		return Variable{}
	case salt%3 == 0:
		return Sum{build(depth-1, salt*5+1), build(depth-1, salt+4)}
	}
	return &Product{build(depth-1, salt+1), build(depth-1, salt*3)}
}

func size(e Expr) int {
	switch e := e.(type) {
	case Sum:
		return 1 + size(e.L) + size(e.R)
	case *Product:
		return 1 + size(e.L) + size(e.R)
	}
	return 1
}

func main() {
	total, nodes := 0.0, 0
	for salt := range 60 {
		e := build(10, salt)
		for i := range 40 {
			total += e.Eval(float64(i) / 80)
			nodes += size(e)
		}
	}
	fmt.Printf("%.6g %d\n", total, nodes)
}
