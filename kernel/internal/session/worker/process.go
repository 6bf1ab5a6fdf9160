package worker

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/internal/process"
)

// These environment variables make a process a worker, and hold the two descriptors
// of its channel. A built worker has one of its own, since a package in it may
// import the kernel, which calls TakeOver.
const (
	channelVariable      = "SHARKBOOK_WORKER_CHANNEL"
	builtChannelVariable = "SHARKBOOK_BUILT_WORKER_CHANNEL"
)

// A Process is the supervisor's handle on a worker.
type Process struct {
	// Messages delivers what the worker sends and what it writes to its real
	// standard streams, and closes after [Exited]. While nobody receives, a
	// worker that writes is made to wait.
	Messages <-chan Message

	cmd            *exec.Cmd
	tree           process.Tree
	channel        channel
	stdout, stderr *stray

	mu      sync.Mutex
	written chan struct{} // closed once the latest Send is done
}

// Start starts a worker in the folder dir, and does not wait for it to be ready.
func Start(dir string) (*Process, error) {
	path, err := executable()
	if err != nil {
		return nil, err
	}
	return start(dir, path, channelVariable)
}

// StartBuilt is Start for another binary, whose main calls [Serve].
func StartBuilt(dir, binary string) (*Process, error) {
	return start(dir, binary, builtChannelVariable)
}

func start(dir, path, variable string) (_ *Process, err error) {
	var requests, replies, stdout, stderr pipe
	closeAll := func() {
		for _, p := range []pipe{requests, replies, stdout, stderr} {
			p.close()
		}
	}
	cmd := &exec.Cmd{Path: path, Args: []string{os.Args[0]}, Dir: dir}
	if variable == builtChannelVariable {
		cmd.Stdin = strings.NewReader(initInput)
	}
	var tree process.Tree
	if err = errors.Join(requests.open(), replies.open(), stdout.open(), stderr.open()); err == nil {
		cmd.Stdout, cmd.Stderr = stdout.w, stderr.w
		tree, err = launch(cmd, variable, requests.r, replies.w)
	}
	if err != nil {
		closeAll()
		return nil, err
	}

	messages := make(chan Message)
	p := &Process{
		Messages: messages,
		cmd:      cmd,
		tree:     tree,
		channel:  newChannel(replies.r, requests.w),
		stdout:   watchStray(stdout, false, messages),
		stderr:   watchStray(stderr, true, messages),
	}
	go func() {
		p.relay(messages)
		reason := p.reap()
		closeAll()
		<-p.stdout.stopped
		<-p.stderr.stopped
		messages <- Exited{Reason: reason}
		close(messages)
	}()
	return p, nil
}

// launch starts cmd with its ends of the channel, and closes them here, so that
// each side meets the end of its pipe when the other dies.
func launch(cmd *exec.Cmd, variable string, in, out *os.File) (process.Tree, error) {
	defer in.Close()
	defer out.Close()
	inFD, outFD, err := passFiles(cmd, in, out)
	if err != nil {
		return process.Tree{}, err
	}
	cmd.Env = append(cmd.Environ(), fmt.Sprintf("%s=%d %d", variable, inFD, outFD))
	return process.Start(cmd)
}

// Send queues a message. It never waits, so a stuck worker cannot hold up its
// supervisor, and it never fails: a dead worker shows as [Exited].
func (p *Process) Send(m Message) {
	p.mu.Lock()
	defer p.mu.Unlock()
	previous, written := p.written, make(chan struct{})
	p.written = written
	go func() {
		defer close(written)
		if previous != nil {
			<-previous
		}
		_ = p.channel.send(m)
	}()
}

// Kill ends the worker. [Process.Messages] must still be drained.
func (p *Process) Kill() { _ = p.cmd.Process.Kill() }

// relay passes on the worker's messages until the channel breaks.
func (p *Process) relay(messages chan<- Message) {
	for {
		m, err := p.channel.receive()
		if err != nil {
			return
		}
		if _, ok := m.(Done); ok {
			p.stdout.release()
			p.stderr.release()
		}
		messages <- m
	}
}

// reap waits for the worker's end, and returns the reason for it.
func (p *Process) reap() string {
	p.Kill() // in case only the channel broke
	_ = p.cmd.Wait()
	p.tree.Close()
	p.stdout.release()
	return explain(p.stderr.sync(), p.cmd.ProcessState)
}

type pipe struct{ r, w *os.File }

func (p *pipe) open() (err error) {
	p.r, p.w, err = os.Pipe()
	return err
}

func (p pipe) close() {
	p.w.Close()
	p.r.Close()
}
