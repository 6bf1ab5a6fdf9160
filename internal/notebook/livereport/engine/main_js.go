package engine

import (
	"encoding/json"
	"errors"
	"log"
	"os"
	"syscall/js"
)

// folder is the notebook's, among the files that the page keeps in memory. Some folders lie
// above it, for the paths that start with "..".
const folder = "/home/reader/sharkbook/notebook"

// Main is the program that a live report's worker runs. It talks to the global sharkbookHost: see Host in worker.js.
func Main() {
	log.SetFlags(0)
	host := js.Global().Get("sharkbookHost")
	data := make([]byte, host.Get("bundle").Length())
	js.CopyBytesToGo(data, host.Get("bundle"))
	b, err := Decode(data)
	if err == nil {
		err = errors.Join(os.Setenv("HOME", "/home/reader"), os.MkdirAll(os.TempDir(), 0o777), os.MkdirAll(folder, 0o777), os.Chdir(folder), b.Unpack())
	}
	if err != nil {
		log.Fatal("fatal error: the notebook cannot be read: ", err)
	}

	// The function must not wait, and the requests must keep their order.
	requests := make(chan Request, 1024)
	host.Set("request", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var r Request
		if err := json.Unmarshal([]byte(args[0].String()), &r); err != nil {
			log.Fatal("fatal error: ", err)
		}
		requests <- r
		return nil
	}))
	log.Fatal("fatal error: ", Serve(b, requests, func(r Reply) {
		text, _ := json.Marshal(r) // which has no type that could fail
		host.Call("reply", string(text))
	}))
}
