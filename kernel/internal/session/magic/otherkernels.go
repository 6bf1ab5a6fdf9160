package magic

const argumentsAdvice = `set os.Args in the cell, as in os.Args = []string{"main", "-n", "3"}, and call flag.Parse()`

// otherKernelsAdvice says what to do instead of a magic of gonb, gophernotes or
// IPython. It returns "" for any other name.
func otherKernelsAdvice(name string) string {
	switch name {
	case "%args":
		return argumentsAdvice
	case "%rm", "%remove":
		return "one name cannot be forgotten; declare it again to replace it, or forget all with %reset"
	case "%ls", "%list":
		return "%who lists what cells have declared, and !ls lists files"
	case "%cd":
		return "call os.Chdir"
	case "%pwd":
		return "call os.Getwd"
	case "%env":
		return "call os.Setenv"
	case "%autoget", "%noautoget", "%go111module", "%pip", "%conda":
		return "importing a package downloads its module, and %require chooses the version"
	case "%goflags":
		return "for imported packages and %%compile, set GOFLAGS before the kernel starts"
	case "%track", "%untrack":
		return "a local package is built again when it has changed"
	case "%goworkfix":
		return "go.work is not read; put a replace line in the notebook's go.mod"
	case "%test":
		return "cells cannot hold Go tests; put them in a folder and run !go test"
	case "%timeit", "%%timeit":
		return "%%time times one run of a cell"
	case "%matplotlib":
		return "package charts draws, and needs no setting up"
	case "%exec":
		return "call the function"
	case "%with_inputs", "%with_password":
		return "a shell line has no input; a cell reads os.Stdin, and %%stdin gives it text"
	case "%capture":
		return "write to a file from the cell, or redirect the output of sharkbook run"
	case "%%writefile":
		return "call os.WriteFile"
	case "%%bash", "%%sh", "%%shell", "%%script":
		return "start each command with !"
	case "%%html", "%%markdown":
		return "call display.HTML or display.Markdown"
	case "%load", "%run":
		return "%include runs a file"
	case "%version":
		return "run !sharkbook --version"
	case "%wasm":
		return "sharkbook run --live makes a report whose cells run in the browser"
	case "%widgets", "%widgets_hb":
		return "display.Explore makes controls"
	}
	return ""
}
