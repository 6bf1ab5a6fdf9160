// Small functions that return a value and an error, which is seldom set.
package main

import (
	"errors"
	"fmt"
)

var errZero = errors.New("division by zero")

func divide(a, b int) (int, error) {
	if b == 0 {
		return 0, errZero
	}
	return a / b, nil
}

func checked(n int) (int, error) {
	if n < 0 {
		return 0, fmt.Errorf("%d is negative", n)
	}
	return n + 1, nil
}

func ratio(a, b int) (int, error) {
	q, err := divide(a, b)
	if err != nil {
		return 0, err
	}
	return checked(q)
}

func main() {
	sum, failures := 0, 0
	for i := range 5000000 {
		v, err := ratio(i, i%100)
		if err == errZero {
			failures++
		} else if err == nil {
			sum += v
		}
	}
	fmt.Println(sum, failures)
}
