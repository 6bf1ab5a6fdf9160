package worker

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/process"
)

// These environment variables make a process a worker, and hold the two descriptors
// of its channel and its language. A built worker has one of its own, since a package
// in it may import the kernel, which calls TakeOver.
const (
	channelVariable      = "SHARKBOOK_WORKER_CHANNEL"
	builtChannelVariable = "SHARKBOOK_BUILT_WORKER_CHANNEL"
)

// A workerProcess is a [Worker] in a process of its own. Its channel is a pair of pipes,
// which the system closes when either side dies. Its real standard streams are no part of
// that, so a write to them cannot corrupt it, and they arrive among its messages.
type workerProcess struct {
	*link
	cmd            *exec.Cmd
	tree           process.Tree
	stdout, stderr *rawStreamRelay
}

// StartProcess starts this program again as a worker: see [TakeOver].
func StartProcess(config Config) (Worker, error) {
	path, err := executable()
	if err != nil {
		return nil, err
	}
	return start(config, path, channelVariable)
}

// StartBuilt is [StartProcess] for a binary that package modules has built, whose main calls [Serve].
func StartBuilt(config Config, binary string) (Worker, error) {
	return start(config, binary, builtChannelVariable)
}

func start(config Config, path, variable string) (_ Worker, err error) {
	var requests, replies, stdout, stderr pipe
	closeAll := func() {
		for _, p := range []pipe{requests, replies, stdout, stderr} {
			p.close()
		}
	}
	cmd := &exec.Cmd{Path: path, Args: []string{os.Args[0]}, Dir: config.Dir}
	if variable == builtChannelVariable {
		cmd.Stdin = strings.NewReader(initInput)
	}
	var tree process.Tree
	if err = errors.Join(requests.open(), replies.open(), stdout.open(), stderr.open()); err == nil {
		cmd.Stdout, cmd.Stderr = stdout.w, stderr.w
		tree, err = launch(cmd, variable, config.Lang, requests.r, replies.w)
	}
	if err != nil {
		closeAll()
		return nil, err
	}

	p := &workerProcess{link: newLink(replies.r, requests.w), cmd: cmd, tree: tree}
	p.stdout, p.stderr = newRawStreamRelay(stdout, false, p.messages), newRawStreamRelay(stderr, true, p.messages)
	go func() {
		stopWatch := p.watchMemory(config.MemoryLimit)
		p.relay(func() {
			p.stdout.release()
			p.stderr.release()
		})
		reason := cmp.Or(stopWatch(), p.reap())
		closeAll()
		<-p.stdout.stopped
		<-p.stderr.stopped
		p.exit(reason)
	}()
	return p, nil
}

// launch starts cmd with its ends of the channel, and closes them here, so that
// each side meets the end of its pipe when the other dies.
func launch(cmd *exec.Cmd, variable string, lang i18n.Lang, in, out *os.File) (process.Tree, error) {
	defer in.Close()
	defer out.Close()
	inFD, outFD, err := passFiles(cmd, in, out)
	if err != nil {
		return process.Tree{}, err
	}
	cmd.Env = append(cmd.Environ(), fmt.Sprintf("%s=%d %d %s", variable, inFD, outFD, cmp.Or(lang, i18n.English)))
	return process.Start(cmd)
}

func (p *workerProcess) Kill() { _ = p.cmd.Process.Kill() }

// watchMemory kills the worker if it uses more than so many MB, unless that is 0. The function
// that it returns ends the watch, and gives the reason if the worker was killed.
func (p *workerProcess) watchMemory(limit int) (stop func() string) {
	done, reason := make(chan struct{}), make(chan string, 1)
	go func() {
		defer close(reason)
		for limit > 0 {
			select {
			case <-done:
				return
			case <-time.After(process.SampleInterval):
			}
			if p.tree.Sample().Memory > int64(limit)<<20 {
				reason <- fmt.Sprintf("it used more than %d MB of memory", limit)
				p.Kill()
				return
			}
		}
	}()
	return func() string {
		close(done)
		return <-reason
	}
}

// reap waits for the worker's end, and returns the reason for it.
func (p *workerProcess) reap() string {
	p.Kill() // in case only the channel broke
	_ = p.cmd.Wait()
	p.tree.Close()
	p.stdout.release()
	return causeOfDeath(p.stderr.sync(), p.cmd.ProcessState)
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
