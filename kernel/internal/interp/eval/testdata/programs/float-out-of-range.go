package main

import "fmt"

// Go leaves the result to the processor. A cell gives what compiled Go does on x86.
func main() {
	f := 3.99e9
	fmt.Println(int32(f))
}
