package main

import "fmt"

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func main() {
	s, zero := []int{1, 2}, uint(0)
	try(func() {
		for i := uint(1); i >= 0; i-- {
			fmt.Println(s[i])
		}
	})
	try(func() { _ = s[zero-1:] })
	try(func() { _ = "ab"[:zero-1] })
	try(func() { _ = s[:zero-1 : zero] })
	try(func() { _ = s[int8(zero)-1 : zero] })
	try(func() {
		var p *[2]int
		for i := range *p {
			fmt.Println(i)
		}
		for i, _ := range *p {
			fmt.Println(i)
		}
	})
}
