package main

import "fmt"

type Bytes []byte

const word = "상어"

func convert[S ~[]byte]() S { return S("abc") }

func main() {
	prefix := []byte("ab")
	left, right := append(prefix, 'L'), append(prefix, 'R')
	fmt.Println(string(left), string(right))

	runes := []rune("abc")
	first, second := append(runes, 'L'), append(runes, 'R')
	fmt.Println(string(first), string(second))

	fmt.Println(cap(Bytes(word)), cap([]rune(word+"!")), cap([]byte("")), []byte("") == nil, cap(convert[Bytes]()))
	for range 2 {
		fresh := []byte("xy")
		fmt.Println(string(fresh))
		fresh[0] = '!'
	}
}
