package main

import "fmt"

func main() {
	m := map[any]int{}
	for i := range 20000 {
		m[i] = i
	}
	_, found := m[nil]
	m[nil] = 7
	fmt.Println(found, m[nil], len(m))
	delete(m, nil)
	fmt.Println(m[nil], len(m))
}
