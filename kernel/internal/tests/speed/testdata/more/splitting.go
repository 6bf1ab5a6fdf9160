// Text taken apart by the iterators of package strings.
package main

import (
	"fmt"
	"strings"
)

func main() {
	text, total := strings.Repeat("the quick brown fox,jumps over\n", 50), 0
	for range 15000 {
		for line := range strings.Lines(text) {
			for part := range strings.SplitSeq(line, ",") {
				for word := range strings.FieldsSeq(part) {
					total += len(word)
				}
			}
		}
	}
	fmt.Println(total)
}
