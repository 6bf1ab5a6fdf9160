package main

const modulus = 1_000_003

func times(a, b int) int { return a * b % modulus }

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func step(x, i int) int { return times(x, i) + gcd(i, 6) }

func main() {
	x := 1
	for i := 1; i < 100_000; i++ {
		x = step(x, i)
	}
	println(x)
}
