package worker

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/process"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/gophernotes"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/hook"
	"github.com/sharkbook-go/sharkbook/sim"
)

// TakeOver returns at once, unless this process was made by [Start]. Then it
// serves the supervisor and never returns.
func TakeOver() { serve(channelVariable, nil) }

// Serve is the main function of a binary for [StartBuilt].
func Serve(added []library.Added) {
	serve(builtChannelVariable, added)
	log.Fatal("this program runs the cells of a notebook, and only sharkbook can start it")
}

func serve(variable string, added []library.Added) {
	var inFD, outFD uintptr
	if _, err := fmt.Sscan(os.Getenv(variable), &inFD, &outFD); err != nil {
		return
	}
	os.Unsetenv(variable) // a cell may start this binary as itself
	// Interrupts come from the supervisor. Unlike Ignore, Notify is not inherited.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	hook.ConfinePanicNil()

	s := newServer(newChannel(inherit(inFD), inherit(outFD)))
	if added != nil {
		var err error
		if s.feeder, err = newFeeder(); err == nil {
			err = s.out.captureStdout()
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "fatal error:", err) // in the form that explain looks for
			os.Exit(1)
		}
	}
	go s.work(added)
	s.listen()
	process.KillOwnTree()
	os.Exit(0)
}

// A server is the worker's side of the channel.
type server struct {
	channel channel
	in      *inbox
	file    atomic.Pointer[fileInput] // the latest cell's, if it had one
	feeder  *feeder                   // nil unless the worker has imported packages
	out     *outbox
	screen  *screen
	jobs    chan func(*eval.Machine)
}

func newServer(c channel) *server {
	// A send fails only if the supervisor is gone, which listen will notice.
	out := newOutbox(func(m Message) { _ = c.send(m) })
	return &server{
		channel: c,
		in:      &inbox{ask: func() { out.post(Read{}) }},
		out:     out,
		screen:  &screen{out: out},
		jobs:    make(chan func(*eval.Machine), 1),
	}
}

// listen takes requests until the channel closes. It waits for nothing else,
// so no cell can keep the worker alive after its supervisor.
func (s *server) listen() {
	interrupt := func(error) {}
	for {
		m, err := s.channel.receive()
		if err != nil {
			return
		}
		switch m := m.(type) {
		case Run:
			ctx, cancel := context.WithCancelCause(context.Background())
			interrupt = cancel
			s.openStdin(m.File)
			s.jobs <- func(machine *eval.Machine) { s.run(ctx, machine, m) }
		case Interrupt:
			interrupt(errors.New(m.Reason))
		case Input:
			s.in.deliver(m)
		case FileData:
			s.file.Load().answers <- m
		default:
			s.jobs <- func(machine *eval.Machine) { s.out.post(answer(machine, m)) }
		}
	}
}

// heapFloor is the size of a block that is never touched, and so takes no memory. The
// collector counts it as live, and lets as much garbage gather before it runs. With a
// small heap it would otherwise take a quarter of the time of a cell that allocates.
const heapFloor = 24 << 20

// work owns the machine.
func (s *server) work(added []library.Added) {
	defer runtime.KeepAlive(make([]byte, heapFloor))
	backend, _ := eval.BackendFromEnv() // The supervisor has checked it.
	machine := eval.New(eval.Host{
		Stdin:     s.in.read,
		StdinFile: s.stdinFile,
		Stdout:    &s.out.stdout,
		Stderr:    &s.out.stderr,
		Replace:   s.screen.replacements(),
		Added:     added,
		Backend:   backend,
	})
	for job := range s.jobs {
		job(machine)
	}
}

func (s *server) run(ctx context.Context, machine *eval.Machine, r Run) {
	s.out.post(Started{})
	if file := s.file.Load(); file != nil {
		s.feeder.open(file, r.Cell.Input.Shared())
	} else {
		s.feeder.open(s.in, r.Cell.Input.Shared())
	}
	var err error
	if r.Shell {
		err = s.runShell(ctx, r.Cell)
	} else {
		err = s.runGo(ctx, machine, r)
	}
	done := s.closeStdin()
	if err != nil && !errors.As(err, &done.Error) {
		done.Error = &eval.Error{Kind: eval.KindError, Message: fmt.Sprintf("%s: %v", r.Cell.Name, err)}
	}
	s.out.drain()
	s.out.post(done)
}

func (s *server) runGo(ctx context.Context, machine *eval.Machine, r Run) error {
	i18n.Use(r.Lang)
	s.screen.begin(r.Display)
	meter := newMeter(s.out.post, time.Now())
	ctx = sim.WithProgress(ctx, func(done, total int) { meter.report(done, total, time.Now()) })
	r.Cell.Source = gophernotes.Rewrite(machine.Scope(), r.Cell.Source)
	values, err := machine.Run(ctx, r.Cell)
	if err == nil && len(values) > 0 {
		err = s.showResult(ctx, machine, r.Cell.Name, values)
	}
	return err
}

func (s *server) openStdin(file *InputFile) {
	if file == nil {
		s.file.Store(nil)
		s.in.open()
		return
	}
	s.file.Store(newFileInput(*file, func(request ReadAt) { s.out.post(request) }))
}

// stdinFile is called before each use that a cell makes of its standard input.
func (s *server) stdinFile() shim.InputFile {
	s.feeder.yield()
	if file := s.file.Load(); file != nil {
		return file
	}
	return nil
}

// closeStdin returns a Done that says how far the cell has read.
func (s *server) closeStdin() Done {
	s.feeder.close()
	if file := s.file.Load(); file != nil {
		return Done{Offset: file.close()}
	}
	return Done{Unread: s.in.close()}
}

// showResult shows the values of a final expression. Their String and Display
// methods may be a cell's code, and so run under guard.
func (s *server) showResult(ctx context.Context, machine *eval.Machine, name string, values []any) error {
	var bundles []display.Bundle
	var err error
	if failure := machine.Guard(ctx, name, func() { bundles, err = s.screen.renderResult(values) }); failure != nil {
		return failure
	}
	for i, b := range bundles {
		s.out.post(display.Data{Bundle: b, Result: i == len(bundles)-1})
	}
	return err
}
