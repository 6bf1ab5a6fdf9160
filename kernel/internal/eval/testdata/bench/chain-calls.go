package main

func sum(n int) int {
	if n == 0 {
		return 0
	}
	return n + sum(n-1)
}

func main() {
	total := 0
	for i := 0; i < 2000; i++ {
		total += sum(100)
	}
	println(total)
}
