package babyshark_test

import (
	"fmt"

	"github.com/sharkbook-go/sharkbook/sim/babyshark"
)

func Example() {
	hunt := babyshark.MustParse("2\n1 1\n1 9").Run()
	for _, meal := range hunt.Meals() {
		fmt.Println("second", meal.Time, "at", meal.At)
	}
	// Output:
	// second 1 at (1,2)
	// second 2 at (1,1)
	// second 3 at (2,1)
}

func ExampleBoard_In() {
	hunt := babyshark.Sample(4).Run()
	fmt.Println(hunt.Label())
	fmt.Println(hunt.Board(1).In("ko").Run().Label())
	// Output:
	// sample 4
	// 예제 4
}
