package main

import (
	"fmt"
	"io"
	"os"
)

func main() {
	r, w, _ := os.Pipe()
	saved := os.Stdout
	os.Stdout = w
	fmt.Print("captured")
	w.Close()
	os.Stdout = saved
	text, _ := io.ReadAll(r)
	fmt.Printf("%s from %s\n", text, os.Stdout.Name())
}
