package main

func even(n int) bool {
	if n == 0 {
		return true
	}
	return odd(n - 1)
}

func odd(n int) bool {
	if n == 0 {
		return false
	}
	return even(n - 1)
}

func main() {
	count := 0
	for i := 0; i < 2000; i++ {
		if even(i % 200) {
			count++
		}
	}
	println(count)
}
