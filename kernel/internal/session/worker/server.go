package worker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/gophernotes"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A server is the worker's side of the channel.
type server struct {
	channel channel
	in      *pipeInput
	file    atomic.Pointer[fileInput] // the latest cell's, if it had one
	out     *outbox
	screen  *screen
	jobs    chan func(*eval.Machine)
	lang    i18n.Lang
	// checked holds the variables as a check found them, until the next cell.
	checked *eval.Callback
	mover   mover

	// Only a process has these.
	shell    func(ctx context.Context, line eval.Cell, stdout, stderr io.Writer) error
	native   nativeInput // nil unless it has imported packages or compiled cells
	compiled *library.Compiled
}

// A nativeInput shares the cells' standard input with imported packages.
type nativeInput interface {
	// open starts on a cell's input, which has a number if other cells share it.
	open(s cellInput, input int)
	// yield takes back what the packages have not read, for the cell to read.
	yield()
	close()
}

// A cellInput is a cell's standard input, as a nativeInput needs it.
type cellInput interface {
	read(ctx context.Context, p []byte) (int, error)
	// unread puts back the bytes that were read last.
	unread(data []byte)
}

func newServer(c channel, lang i18n.Lang) *server {
	// A send fails only if the supervisor is gone, which listen will notice.
	out := newOutbox(func(m Message) { _ = c.send(m) })
	return &server{
		channel: c,
		lang:    lang,
		mover:   mover{firstEnv: environment()},
		shell:   refuseShell,
		in:      &pipeInput{ask: func() { out.post(Read{}) }},
		out:     out,
		screen:  newScreen(out),
		jobs:    make(chan func(*eval.Machine), 1),
	}
}

func refuseShell(_ context.Context, line eval.Cell, _, _ io.Writer) error {
	why := "this session has no process, and so no shell"
	if runtime.GOOS == "js" {
		why = "a browser has no shell"
	}
	return &eval.Error{Kind: eval.KindUnsupported, Message: fmt.Sprintf("%s:%d: %s", line.Name, line.Line, why)}
}

// listen takes requests until the channel closes. It waits for nothing else,
// so no cell can keep the worker alive after its supervisor.
func (s *server) listen() {
	interrupt := func(error) {}
	for {
		m, err := s.channel.receive()
		if err != nil {
			interrupt(err)
			if file := s.file.Load(); file != nil {
				close(file.answers)
			}
			close(s.jobs)
			return
		}
		switch m := m.(type) {
		case Run:
			ctx, cancel := context.WithCancelCause(context.Background())
			interrupt = cancel
			s.openStdin(m.File)
			s.jobs <- func(machine *eval.Machine) { s.run(ctx, machine, m) }
		case Explore:
			ctx, cancel := context.WithCancelCause(context.Background())
			interrupt = cancel
			s.file.Store(nil)
			s.jobs <- func(*eval.Machine) { s.out.post(s.screen.panels.rerun(ctx, m)) }
		case CallProblem:
			ctx, cancel := context.WithCancelCause(context.Background())
			interrupt = cancel
			s.jobs <- func(machine *eval.Machine) { s.callProblem(ctx, machine, m) }
		case Pack:
			s.jobs <- func(machine *eval.Machine) { s.out.post(s.mover.pack(machine, m, s.screen.panels.leftBehind())) }
		case Packed:
			s.jobs <- func(machine *eval.Machine) { s.out.post(s.mover.unpack(machine, m)) }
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

// work owns the machine, until listen has ended.
func (s *server) work(added []library.Added) {
	backend, _ := eval.BackendFromEnv() // The supervisor has checked it.
	machine := eval.New(eval.Host{
		Stdin:     s.in.read,
		StdinFile: s.stdinFile,
		Stdout:    &s.out.stdout,
		Stderr:    &s.out.stderr,
		Replace:   s.screen.replacements(),
		Lang:      s.lang,
		Added:     added,
		Variables: packageVariables(added),
		Compiled:  s.compiled,
		Backend:   backend,
		Note:      func(n eval.Note) { s.out.post(n) },
	})
	defer machine.Close()
	s.screen.panels.machine = machine
	for job := range s.jobs {
		job(machine)
	}
}

func (s *server) run(ctx context.Context, machine *eval.Machine, r Run) {
	s.out.post(Started{})
	s.endCheck()
	if s.native != nil {
		var stdin cellInput = s.in
		if file := s.file.Load(); file != nil {
			stdin = file
		}
		s.native.open(stdin, r.Cell.Input.Shared())
	}
	endFollowing := followPackageFiles(machine, r.Cell)
	var err error
	if r.Shell {
		err = s.shell(ctx, r.Cell, &s.out.stdout, &s.out.stderr)
	} else {
		err = s.runGo(ctx, machine, r)
	}
	done := s.closeStdin()
	if !r.Shell && r.Cell.Tracking == eval.TrackAll {
		done.Report = machine.Report()
	}
	endFollowing(&done.Report)
	if err != nil && !errors.As(err, &done.Error) {
		done.Error = &eval.Error{Kind: eval.KindError, Message: fmt.Sprintf("%s: %v", r.Cell.Name, err)}
	}
	s.out.drain()
	s.out.post(done)
}

func (s *server) runGo(ctx context.Context, machine *eval.Machine, r Run) error {
	layFloorFor(r.Cell.Source)
	s.screen.begin(r.Display, s.lang)
	throttle := newProgressThrottle(s.out.post, time.Now())
	ctx = sim.WithProgress(ctx, func(done, total int) { throttle.report(done, total, time.Now()) })
	r.Cell.Source = gophernotes.Rewrite(machine.Scope(), r.Cell.Source)
	r.Cell.Show = func(values []any) error { return s.showResult(ctx, machine, r.Cell.Name, values) }
	r.Cell.ShowSteps = s.screen.showSteps
	s.screen.panels.startCell(r.Cell)
	_, err := machine.Run(ctx, r.Cell)
	s.screen.panels.endCell(err)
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
	if s.native != nil {
		s.native.yield()
	}
	if file := s.file.Load(); file != nil {
		return file
	}
	return nil
}

// closeStdin returns a Done that says how far the cell has read.
func (s *server) closeStdin() Done {
	if s.native != nil {
		s.native.close()
	}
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
