package main

func main() {
	count := 0
	for i := 1; i < 1000; i++ {
		for j := 1; j < 1000; j++ {
			if (i*j)%7 == 3 {
				count++
			}
		}
	}
	println(count)
}
