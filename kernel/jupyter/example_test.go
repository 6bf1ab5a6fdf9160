package jupyter_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/sharkbook-go/sharkbook/kernel/jupyter"
)

// Jupyter will start the binary as "BINARY kernel CONNECTION_FILE --lang ko". It should then
// call [jupyter.Listen] with that file and a kernel.Session, and [jupyter.Server.Serve].
func ExampleInstall() {
	environment, _ := os.MkdirTemp("", "venv")
	defer os.RemoveAll(environment)

	dir, _ := jupyter.SpecDir(environment)
	if _, _, err := jupyter.Install(dir, "bin/sharkbook", "--lang", "ko"); err != nil {
		fmt.Println(err)
	}
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		fmt.Println(filepath.Base(dir), file.Name())
	}
	// Output:
	// sharkbook kernel.json
	// sharkbook logo-svg.svg
}
