package main

import "fmt"

type namer interface{ name() string }

type leaf struct{}

func (leaf) name() string { return "leaf" }

type wrapper struct {
	n int
	namer
}

type failure struct{ error }

func try(n namer) {
	defer func() { fmt.Println(recover()) }()
	for range 2 {
		fmt.Print(n.name(), " ")
	}
}

func main() {
	for _, n := range []namer{wrapper{1, leaf{}}, &wrapper{2, wrapper{3, &leaf{}}}, wrapper{}, (*wrapper)(nil)} {
		try(n)
	}
	for _, err := range []error{failure{fmt.Errorf("native")}, &failure{failure{fmt.Errorf("twice")}}} {
		fmt.Println(err.Error())
	}
}
