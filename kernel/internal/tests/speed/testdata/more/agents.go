// Fish as structs behind pointers, with a list, a deque of events and vectors by value.
package main

import (
	"container/list"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

type vector struct{ x, y float64 }

func (v vector) plus(w vector) vector   { return vector{v.x + w.x, v.y + w.y} }
func (v vector) times(k float64) vector { return vector{v.x * k, v.y * k} }
func (v vector) length() float64        { return math.Sqrt(v.x*v.x + v.y*v.y) }

type fish struct {
	name      string
	at, speed vector
	energy    int
}

var errStarved = errors.New("starved")

func (f *fish) swim(random *rand.Rand) error {
	turn := random.Float64() * 2 * math.Pi
	f.speed = f.speed.times(0.9).plus(vector{math.Cos(turn), math.Sin(turn)})
	f.at = f.at.plus(f.speed)
	if f.energy -= int(math.Abs(f.speed.length())); f.energy < 0 {
		return errStarved
	}
	return nil
}

func main() {
	random, recent := rand.New(rand.NewPCG(1, 2)), list.New()
	var school []*fish
	far := 0
	for round := range 4000 {
		for range 2 {
			school = append(school, &fish{name: "fish", energy: 100 + round%50})
		}
		school = slices.DeleteFunc(school, func(f *fish) bool {
			if err := f.swim(random); err != nil {
				recent.PushBack(f)
				return errors.Is(err, errStarved)
			}
			return false
		})
		for recent.Len() > 10 {
			if recent.Remove(recent.Front()).(*fish).at.length() > 50 {
				far++
			}
		}
	}
	fmt.Println(len(school), far)
}
