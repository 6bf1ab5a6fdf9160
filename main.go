// Sharkbook is a Go notebook kernel for exploring two shark simulations.
package main

import (
	"embed"
	"os"

	"github.com/sharkbook-go/sharkbook/internal/cli"
)

// source is what a worker with other packages in it is built from. Only a package
// at the module's root can embed it.
//
//go:embed go.mod go.sum charts internal kernel notebooks/problems sim
var source embed.FS

func main() {
	os.Exit(cli.Main(source))
}
