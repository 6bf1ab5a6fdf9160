package main

func halve(x float64, n int) float64 {
	if n == 0 {
		return x
	}
	return halve(x/2, n-1) + halve(x/4, n-1)
}

func main() { println(int(halve(1e9, 16))) }
