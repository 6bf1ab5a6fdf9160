package lists_test

import (
	"fmt"
	"strconv"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

func Example() {
	squares := lists.Map(lists.Indexes(4), func(i int) int { return i * i })
	fmt.Println(lists.Join(squares, "+", strconv.Itoa), lists.Find(squares, func(n int) bool { return n > 1 }))
	// Output: 0+1+4+9 4
}
