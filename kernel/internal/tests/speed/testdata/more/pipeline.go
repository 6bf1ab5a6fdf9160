// Workers that take jobs from a channel, with a mutex and defer.
package main

import (
	"fmt"
	"sync"
)

type tally struct {
	mu      sync.Mutex
	lengths map[int]int
}

func (t *tally) add(length int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lengths[length]++
}

func collatz(n int) (steps int) {
	for ; n != 1; steps++ {
		if n%2 == 0 {
			n /= 2
		} else {
			n = 3*n + 1
		}
	}
	return steps
}

func main() {
	jobs, t := make(chan int, 64), &tally{lengths: map[int]int{}}
	var wg sync.WaitGroup
	for range 4 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			for n := range jobs {
				t.add(collatz(n))
			}
		}()
	}
	for n := 1; n <= 100000; n++ {
		jobs <- n
	}
	close(jobs)
	wg.Wait()
	fmt.Println(len(t.lengths), t.lengths[100])
}
