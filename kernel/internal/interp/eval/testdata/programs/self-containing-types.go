package main

import "fmt"

type state func(n *int) state
type tree []tree
type trie map[rune]trie
type ring *ring

func even(n *int) state {
	*n /= 2
	return start
}

func start(n *int) state {
	switch {
	case *n == 1:
		return nil
	case *n%2 == 0:
		return even
	}
	*n = 3**n + 1
	return start
}

func (t tree) size() int {
	n := 1
	for _, child := range t {
		n += child.size()
	}
	return n
}

func main() {
	n, steps := 27, 0
	for s := state(start); s != nil; s = s(&n) {
		steps++
	}
	t := tree{{}, {{}, {}}}
	t = append(t, t)
	root := trie{}
	for _, word := range []string{"상어", "상자"} {
		at := root
		for _, r := range word {
			if at[r] == nil {
				at[r] = trie{}
			}
			at = at[r]
		}
	}
	var r ring
	r = &r
	fmt.Println(steps, t.size(), t, root, **r == r)
	fmt.Printf("%T %T %T\n", t, []trie{root}, state(even))
}
