package main

import "fmt"

func keyword[T ~string](s T) (kind string) {
	switch s {
	case "", "é":
		kind = "a"
		fallthrough
	default:
		kind += "d"
	case "if", "go", "or", "in", "do":
		return "b"
	case "return", "x", "for":
		kind = "c"
	}
	return kind
}

func varying(s, first string) int {
	switch s {
	case "a", "bb", "ccc":
		return 1
	case first:
		return 2
	case "do", "if":
		return 3
	}
	return 0
}

func main() {
	type word string
	for _, s := range []string{"", "é", "if", "do", "no", "x", "for", "four", "return", "returns"} {
		fmt.Println(keyword(s), keyword(word(s)), varying(s, "if"))
	}
	switch "three" {
	case "one", "two", "three", "four", "five":
		fmt.Println("constant")
	}
}
