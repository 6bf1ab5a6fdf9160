package main

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
)

type Count int
type Cell struct{ r, c int }

func (c *Cell) Scan(s fmt.ScanState, _ rune) error {
	_, err := fmt.Fscanf(s, " %d,%d", &c.r, &c.c)
	return err
}

type upper struct{ io.Writer }

func (u upper) Write(p []byte) (int, error) { return u.Writer.Write(bytes.ToUpper(p)) }

type letters struct{ left int }

func (l *letters) Read(p []byte) (int, error) {
	if l.left == 0 {
		return 0, io.EOF
	}
	l.left--
	p[0] = 'a' + byte(l.left)
	return 1, nil
}

type list []string

func (l *list) String() string     { return strings.Join(*l, "+") }
func (l *list) Set(s string) error { *l = append(*l, s); return nil }

func main() {
	var n Count
	var c Cell
	fmt.Println(fmt.Scan(&n, &c))
	fmt.Println(n, c)
	in := bufio.NewReader(os.Stdin)
	fmt.Fscan(in, &n)
	fmt.Println(n)
	io.Copy(upper{os.Stdout}, io.MultiReader(in, &letters{3}))
	io.WriteString(upper{os.Stdout}, "\nend\n")

	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	fmt.Fprintln(out, "last")

	log.SetFlags(0)
	log.SetOutput(os.Stdout)
	log.Printf("%T", n)
	var logger interface{ Printf(string, ...any) } = log.New(upper{os.Stdout}, "p: ", 0)
	logger.Printf("%T", c)

	var names list
	flag.Var(&names, "name", "a name")
	size := flag.Int("size", 4, "side")
	os.Args = []string{"p", "-name", "a", "-name=b", "-size", "5", "rest"}
	flag.Parse()
	fmt.Println(&names, *size, flag.Args())
}
