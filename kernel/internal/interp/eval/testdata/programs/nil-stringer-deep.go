package main

import "fmt"

type Node struct{ name string }

func (n *Node) String() string { return n.name }

func descend(depth int) {
	if depth == 0 {
		fmt.Println((*Node)(nil), []*Node{nil, {"leaf"}})
		return
	}
	descend(depth - 1)
}

func main() { descend(500) }
