// A ray tracer, whose vectors are small structs passed by value.
package main

import (
	"fmt"
	"math"
)

type Vec struct{ X, Y, Z float64 }

func (a Vec) Add(b Vec) Vec       { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a Vec) Sub(b Vec) Vec       { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a Vec) Scale(k float64) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }
func (a Vec) Dot(b Vec) float64   { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func (a Vec) Unit() Vec           { return a.Scale(1 / math.Sqrt(a.Dot(a))) }

type Ray struct{ From, Along Vec }

type Sphere struct {
	Centre Vec
	Radius float64
}

func (s Sphere) Hit(r Ray) (float64, bool) {
	offset := r.From.Sub(s.Centre)
	b := offset.Dot(r.Along)
	d := b*b - offset.Dot(offset) + s.Radius*s.Radius
	if d < 0 {
		return 0, false
	}
	t := -b - math.Sqrt(d)
	return t, t > 1e-6
}

func trace(scene []Sphere, r Ray, depth int) float64 {
	nearest, index := math.Inf(1), -1
	for i, s := range scene {
		if t, ok := s.Hit(r); ok && t < nearest {
			nearest, index = t, i
		}
	}
	if index < 0 || depth == 0 {
		return math.Max(0, r.Along.Y)
	}
	at := r.From.Add(r.Along.Scale(nearest))
	normal := at.Sub(scene[index].Centre).Unit()
	return 0.7 * trace(scene, Ray{at, r.Along.Sub(normal.Scale(2 * r.Along.Dot(normal)))}, depth-1)
}

func main() {
	var scene []Sphere
	for i := range 9 {
		scene = append(scene, Sphere{Vec{float64(i%3) - 1, float64(i/3) - 1, 4}, 0.45})
	}
	light := 0.0
	for y := range 500 {
		for x := range 500 {
			light += trace(scene, Ray{Along: Vec{float64(x)/500 - 0.5, float64(y)/500 - 0.5, 1}.Unit()}, 4)
		}
	}
	fmt.Printf("%.1f\n", light)
}
