// Powers of a matrix that is passed by value, a sieve, and big integers.
package main

import (
	"fmt"
	"math/big"
)

const mod = 1_000_000_007

type matrix [8][8]int64

func (a matrix) times(b matrix) (c matrix) {
	for i := range a {
		for j := range b {
			for k := 0; k < 8; k++ {
				c[i][j] = (c[i][j] + a[i][k]*b[k][j]) % mod
			}
		}
	}
	return c
}

func main() {
	var m, power matrix
	for i := range m {
		power[i][i] = 1
		for j := range m[i] {
			m[i][j] = int64(i*j + 1)
		}
	}
	for range 10000 {
		power = power.times(m)
	}
	composite, factorial := make([]bool, 3000000), big.NewInt(1)
	for i := 2; i < len(composite); i++ {
		if composite[i] {
			continue
		}
		for j := i * i; j < len(composite); j += i {
			composite[j] = true
		}
		factorial.Mul(factorial, big.NewInt(int64(i))).Mod(factorial, big.NewInt(mod))
	}
	fmt.Println(power[7][7], factorial)
}
