package main

import "fmt"

func poll(c chan func() int) {
	select {
	case f, open := <-c:
		fmt.Println("received", f != nil && f() == 7, open)
	default:
		fmt.Println("nothing")
	}
}

func offer(c chan<- func() int) {
	defer func() { fmt.Println(recover()) }()
	select {
	case c <- func() int { return 7 }:
		fmt.Print("sent ")
	default:
		fmt.Print("full ")
	}
}

func main() {
	c := make(chan func() int, 1)
	poll(nil)
	offer(nil)
	poll(c)
	offer(c)
	offer(c)
	close(c)
	poll(c)
	poll(c)
	offer(c)
}
