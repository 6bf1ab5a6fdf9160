package main

import (
	"embed"

	"github.com/sharkbook-go/sharkbook/internal/ownsource"
)

// source is what a worker with other packages in it is built from. Only a package
// at the module's root can embed it.
//
//go:embed go.mod go.sum charts internal kernel sim
var source embed.FS

func init() { ownsource.Register(source) }
