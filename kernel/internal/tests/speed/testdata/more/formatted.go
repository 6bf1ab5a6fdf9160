// Numbers written with fmt and read back, as a judge's input and output are.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

type point struct{ x, y int }

func main() {
	var text bytes.Buffer
	w := bufio.NewWriter(&text)
	for i := range 50000 {
		fmt.Fprintln(w, i, i*i%1009)
	}
	w.Flush()
	r, total := bufio.NewReader(bytes.NewReader(text.Bytes())), 0
	for range 50000 {
		var p point
		fmt.Fscan(r, &p.x, &p.y)
		total += len(fmt.Sprintf("%d:%5.2f %v", p.x, float64(p.y)/7, p))
	}
	for lines := bufio.NewScanner(&text); lines.Scan(); {
		for _, field := range strings.Fields(lines.Text()) {
			n, err := strconv.Atoi(field)
			if err != nil {
				panic(err)
			}
			total += n
		}
	}
	fmt.Println(total)
}
