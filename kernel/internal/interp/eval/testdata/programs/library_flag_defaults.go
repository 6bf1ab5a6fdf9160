package main

import (
	"flag"
	"fmt"
	"os"
)

type Level int

func (l *Level) String() string   { return fmt.Sprint("level ", int(*l)) }
func (l *Level) Set(string) error { return nil }

type Switch bool

func (s Switch) String() string { return map[Switch]string{false: "off"}[s] }
func (Switch) Set(string) error { return nil }
func (Switch) IsBoolFlag() bool { return true }

type Indirect struct{ n *int }

func (i Indirect) String() string { return fmt.Sprint(*i.n) }
func (Indirect) Set(string) error { return nil }

func define(f *flag.FlagSet) *flag.FlagSet {
	f.SetOutput(os.Stdout)
	f.Var(new(Level), "zero", "a `height`")
	f.Var(new(Level(2)), "two", "another")
	f.Var(Switch(false), "off", "a switch")
	f.Var(Switch(true), "empty", "its default reads as nothing")
	f.Var(Indirect{new(3)}, "indirect", "its zero panics")
	f.String("s", "text", "a string")
	return f
}

func main() {
	define(flag.CommandLine)
	flag.PrintDefaults()
	fmt.Println(define(flag.NewFlagSet("named", flag.ContinueOnError)).Parse([]string{"-h"}) == flag.ErrHelp)
	fmt.Println(define(new(flag.FlagSet)).Parse([]string{"-x"}))
}
