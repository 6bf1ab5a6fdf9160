package kernel

import (
	"context"
	"errors"
	"fmt"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// The limits of [Session.ExploreAll]: the number of settings, and the bytes in all their outputs.
const (
	MaxSettings     = worker.MaxSettings
	MaxSettingsSize = worker.MaxSettingsSize
)

// The reasons why the function of a [display.Panel] is not run.
var (
	// ErrPanelGone says that its cell has been run again or deleted, or its worker replaced.
	ErrPanelGone = errors.New("the function of these controls is gone; run their cell again")
	// ErrTooManySettings and ErrSettingsTooLarge say that it is past a limit of [Session.ExploreAll].
	ErrTooManySettings  = fmt.Errorf("the controls have more than %d settings", MaxSettings)
	ErrSettingsTooLarge = fmt.Errorf("the outputs of all the settings take more than %d MiB", MaxSettingsSize>>20)
	// ErrCannotIsolate says that the runs of [Session.ExploreAll] could affect each other and later cells.
	ErrCannotIsolate = errors.New("the function's variables cannot be put back between runs")
)

// Explore runs the function of a [display.Panel] again, given its ID. The session's
// Display.Explore must have had it kept. The function never sees a value that its control
// does not accept, and a control with no value has its first. It has no standard input,
// and what it writes to variables is undone.
//
// A run that fails still gives a view, which has the failure. Cancelling ctx stops the
// run, and the error is then [context.Cause].
func (s *Session) Explore(ctx context.Context, panel string, values display.Values) (display.View, error) {
	views, err := s.explore(ctx, worker.Explore{Panel: panel, Values: values})
	if err != nil {
		return display.View{}, err
	}
	return views[0], nil
}

// ExploreAll is [Session.Explore] at every setting of the controls, from the first values on.
// A text stays at its first value. The charts of the views share their axes. It needs
// [display.ExploreInOrder], and it frees the function.
func (s *Session) ExploreAll(ctx context.Context, panel string) ([]display.View, error) {
	return s.explore(ctx, worker.Explore{Panel: panel, All: true})
}

func (s *Session) explore(ctx context.Context, request worker.Explore) ([]display.View, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	answer, err := s.supervisor.Explore(ctx, request, s.backlog.add)
	if err != nil {
		return nil, publicError(err)
	}
	return answer.Views, map[worker.Refusal]error{
		worker.PanelGone:       ErrPanelGone,
		worker.ExploreStopped:  context.Cause(ctx),
		worker.TooManySettings: ErrTooManySettings,
		worker.TooLarge:        ErrSettingsTooLarge,
		worker.CannotIsolate:   ErrCannotIsolate,
	}[answer.Refusal]
}
