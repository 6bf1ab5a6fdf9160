// A trie of runes, and anagram groups keyed by sorted letters.
package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

type node struct {
	children map[rune]*node
	count    int
}

func (n *node) insert(word string) {
	for _, r := range word {
		child, ok := n.children[r]
		if !ok {
			child = &node{children: map[rune]*node{}}
			n.children[r] = child
		}
		n = child
		n.count++
	}
}

func (n *node) size() (total int) {
	for _, child := range n.children {
		total += child.size()
	}
	return total + 1
}

func main() {
	letters, seed := []rune("abcd상어"), 1
	root, groups := &node{children: map[rune]*node{}}, map[string][]string{}
	for range 60000 {
		var b strings.Builder
		for range 7 {
			seed = seed * 48271 % 2147483647
			b.WriteRune(letters[seed%len(letters)])
		}
		word := b.String()
		root.insert(word)
		key := []rune(word)
		slices.Sort(key)
		groups[string(key)] = append(groups[string(key)], word)
	}
	fmt.Println(root.size(), len(groups), slices.Sorted(maps.Keys(groups))[9])
}
