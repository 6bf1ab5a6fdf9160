package worker

import (
	"errors"
	"fmt"
	"net"
)

// An inProcess is a [Worker] whose server is a pair of goroutines. Its messages are
// encoded all the same, so that a cell shares no memory with the front end.
type inProcess struct {
	*link
	conn net.Conn
	// undo puts back what its cells have changed of the program, as far as it can.
	undo func()
}

// StartInProcess starts a worker that needs no process. Its cells share this program's
// working folder, environment and fate: Kill cannot stop a call into a library, and a
// fatal error, such as running out of memory, ends the program.
func StartInProcess(config Config) (Worker, error) {
	if config.Dir != "" {
		return nil, errors.New("without a process, it cannot have a working folder of its own")
	}
	near, far := net.Pipe()
	w, s := inProcess{newLink(near, near), near, keepProcess()}, newServer(newChannel(far, far), config.Lang)
	fault := make(chan string, 1)
	go s.listen()
	go func() {
		defer far.Close()
		defer func() {
			if v := recover(); v != nil { // of the interpreter: a cell's own panic is its error
				fault <- fmt.Sprint("panic: ", v)
			}
		}()
		s.workInProcess()
	}()
	go func() {
		w.relay(func() {})
		w.Kill() // in case only the encoding broke
		select {
		case reason := <-fault:
			w.exit(reason)
		default:
			w.exit("it was stopped")
		}
	}()
	return w, nil
}

func (w inProcess) Kill() {
	w.conn.Close()
	w.undo()
}
