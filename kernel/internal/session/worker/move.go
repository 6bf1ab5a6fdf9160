package worker

// A session moves from one worker to another: see [eval.Machine.Pack]. Its memory goes by way
// of a file, since it may be too large to hold twice.

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"runtime"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/carry"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/hook"
)

// Pack asks for the session, with its memory in the file. The worker goes on as it was.
type Pack struct {
	File string
	To   eval.Destination
}

// Packed answers Pack. Sent to a worker that has run nothing, it asks that to take the session.
type Packed struct {
	File     string
	Handover eval.Handover
	// Dir is the working folder, and Env holds the variables that cells have set, as NAME=value,
	// or unset, as NAME.
	Dir     string
	Env     []string
	Failure string
}

// Unpacked answers Packed, as [eval.Arrival.Unpack] does.
type Unpacked struct {
	Lacking carry.Lacking
	Report  []string
	Failure string
}

// A mover is a worker's part in moves.
type mover struct {
	firstEnv map[string]string
	arrival  *eval.Arrival // while the worker waits for another try
}

func environment() map[string]string {
	env := map[string]string{}
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		env[name] = entry
	}
	return env
}

// packageVariables returns those of a worker's added packages, as far as it can reach them.
func packageVariables(added []library.Added) map[string]any {
	variables := maps.Clone(hook.Variables())
	for _, a := range added {
		for name, member := range a.Values {
			if !a.Standard && reflect.TypeOf(member).Kind() == reflect.Pointer {
				variables[a.Path+"."+name] = member
			}
		}
	}
	return variables
}

// failureOf calls f, and returns the text of its error or its panic, or "".
func failureOf(f func() error) (failure string) {
	defer func() {
		if v := recover(); v != nil {
			failure = fmt.Sprint(v)
		}
	}()
	if err := f(); err != nil {
		return err.Error()
	}
	return ""
}

// leftBehind returns the line for the controls, whose functions do not move, or nil.
func (p *panels) leftBehind() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.kept) == 0 {
		return nil
	}
	return []string{"the functions of the controls: rerun the cells that show them"}
}

// pack answers a request. notes say what stays behind that the machine does not know of.
func (m *mover) pack(machine *eval.Machine, request Pack, notes []string) Packed {
	if runtime.GOOS == "js" { // which builds no other worker; the linker then leaves out the rest
		return Packed{Failure: errors.ErrUnsupported.Error()}
	}
	p, now := Packed{File: request.File}, environment()
	p.Dir, _ = os.Getwd() // If it is gone, the next worker stays in the notebook's.
	for name, entry := range now {
		if m.firstEnv[name] != entry {
			p.Env = append(p.Env, entry)
		}
	}
	for name := range m.firstEnv {
		if now[name] == "" {
			p.Env = append(p.Env, name)
		}
	}
	p.Failure = failureOf(func() error {
		file, err := os.OpenFile(request.File, os.O_WRONLY|os.O_TRUNC, 0)
		if err != nil {
			return err
		}
		defer file.Close()
		if p.Handover, err = machine.Pack(file, request.To); err != nil {
			return err
		}
		p.Handover.Notes = append(p.Handover.Notes, notes...)
		return file.Close()
	})
	return p
}

func (m *mover) unpack(machine *eval.Machine, p Packed) (u Unpacked) {
	if runtime.GOOS == "js" {
		return Unpacked{Failure: errors.ErrUnsupported.Error()}
	}
	u.Failure = failureOf(func() error {
		file, err := os.Open(p.File)
		if err != nil {
			return err
		}
		defer file.Close()
		if m.arrival == nil {
			m.arrival = machine.Receive(p.Handover)
		}
		if u.Lacking, u.Report, err = m.arrival.Unpack(p.Handover, file); u.Lacking != nil || err != nil {
			return err
		}
		if m.arrival = nil; p.Dir != "" {
			err = os.Chdir(p.Dir)
		}
		for _, entry := range p.Env {
			if name, value, isSet := strings.Cut(entry, "="); isSet {
				err = errors.Join(err, os.Setenv(name, value))
			} else {
				err = errors.Join(err, os.Unsetenv(name))
			}
		}
		return err
	})
	return u
}
