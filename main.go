// Sharkbook is a Go notebook kernel for exploring two shark simulations.
package main

import (
	"os"

	"github.com/sharkbook-go/sharkbook/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
