// Question answers the question of BenchmarkTable about the CSV file that is
// named on standard input. It runs both compiled and as a cell.
package main

import (
	"bufio"
	"fmt"
	"os"
	"time"

	"github.com/sharkbook-go/sharkbook/sim"
)

func main() {
	input := bufio.NewScanner(os.Stdin)
	input.Scan()

	start := time.Now()
	table := sim.LoadTable(input.Text()).Filter(func(r sim.Row) bool { return r.Float("fish") > 3 })
	summary := table.GroupBy("smell").Summary("growth")
	fmt.Println(time.Since(start).Seconds())

	for i := range summary.Len() {
		r := summary.Row(i)
		fmt.Printf("%d %.6f %.6f %.6f;", r.Int("n"), r.Float("mean"), r.Float("sd"), r.Float("max"))
	}
	fmt.Println()
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		panic(err)
	}
	fmt.Print(string(status))
}
