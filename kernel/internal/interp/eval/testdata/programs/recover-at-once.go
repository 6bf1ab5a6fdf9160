package main

import (
	"fmt"
	"sync"
)

// meet recovers its own panic, once all the other goroutines are panicking too.
func meet(id int, panicking *sync.WaitGroup) (got any) {
	defer func() {
		panicking.Done()
		panicking.Wait()
		got = recover()
	}()
	panic(id)
}

// nest recovers a panic in the deferred call of each outer one.
func nest(depth int) {
	defer func() {
		if depth > 0 {
			nest(depth - 1)
		}
		func() { fmt.Print(recover(), " ") }()
		fmt.Println(recover())
	}()
	panic(depth)
}

func main() {
	var panicking, done sync.WaitGroup
	got := make([]any, 5)
	panicking.Add(len(got))
	for id := range got {
		done.Go(func() { got[id] = meet(id, &panicking) })
	}
	done.Wait()
	fmt.Println(got)
	for range 2 {
		nest(2)
	}
}
