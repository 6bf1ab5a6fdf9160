// Number theory: a sieve, recursion, modular powers and a generator of random bits.
package main

import (
	"fmt"
	"math/bits"
)

func fib(n int) int {
	if n < 2 {
		return n
	}
	return fib(n-1) + fib(n-2)
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func collatz(n int) (steps int) {
	for ; n != 1; steps++ {
		if n%2 == 0 {
			n /= 2
		} else {
			n = 3*n + 1
		}
	}
	return steps
}

type Xorshift struct{ state uint64 }

func (x *Xorshift) Next() uint64 {
	x.state ^= x.state << 13
	x.state ^= x.state >> 7
	x.state ^= x.state << 17
	return x.state
}

func main() {
	const n = 2000000
	composite, total := make([]bool, n), fib(31)
	for i := 2; i < n; i++ {
		if !composite[i] {
			total++
			for j := i * i; j < n; j += i {
				composite[j] = true
			}
		}
	}
	for i := 1; i < 40000; i++ {
		total += collatz(i) + gcd(i, 5040)
	}
	random := Xorshift{88172645463325252}
	for range 2000000 {
		total += bits.OnesCount64(random.Next())
	}
	fmt.Println(total)
}
