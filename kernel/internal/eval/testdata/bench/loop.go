package main

func main() {
	sum := 0
	for i := 0; i < 3_000_000; i++ {
		sum += i
	}
	println(sum)
}
