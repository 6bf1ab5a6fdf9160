package worker

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/process"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/hook"
)

// TakeOver returns at once, unless this process was made by [StartProcess]. Then it
// serves the supervisor and never returns.
func TakeOver() { serve(channelVariable, nil, nil) }

// Serve is the main function of a binary for [StartBuilt]. compiled may be nil.
func Serve(added []library.Added, compiled *library.Compiled) {
	serve(builtChannelVariable, added, compiled)
	log.Fatal("this program runs the cells of a notebook, and only sharkbook can start it")
}

func serve(variable string, added []library.Added, compiled *library.Compiled) {
	var inFD, outFD uintptr
	var lang i18n.Lang
	if _, err := fmt.Sscan(os.Getenv(variable), &inFD, &outFD, &lang); err != nil {
		return
	}
	os.Unsetenv(variable) // a cell may start this binary as itself
	// Interrupts come from the supervisor. Unlike Ignore, Notify is not inherited.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	hook.ConfinePanicNil()

	s := newServer(newChannel(inherit(inFD), inherit(outFD)), lang)
	s.shell, s.compiled = runShell, compiled
	if added != nil {
		if err := errors.Join(feedStdin(s), captureStdout(s.out)); err != nil {
			fmt.Fprintln(os.Stderr, "fatal error:", err) // in the form that causeOfDeath looks for
			os.Exit(1)
		}
	}
	planFloor(len(added) > 0)
	go s.work(added)
	go func() { // This goroutine may be running init, and so be tied to a thread, which each message would have to wake.
		s.listen()
		process.KillOwnTree()
		os.Exit(0)
	}()
	select {}
}
