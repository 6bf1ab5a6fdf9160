package supervisor

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// Incomplete reports whether a move to another worker has left something behind.
func (s *Supervisor) Incomplete() bool { return s.incomplete }

// moveTo gives the session to the worker of next, which has run nothing, and returns a notice
// of what is left behind, or "". Whatever happens, this one's worker still has it all.
func (s *Supervisor) moveTo(ctx context.Context, next *Supervisor, emit func(display.Output)) (notice string, err error) {
	file, err := os.CreateTemp("", "sharkbook-session-")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	file.Close()
	request := worker.Pack{File: file.Name(), To: eval.Destination{Packages: s.built.Edited(next.built)}}
	for {
		// An interrupt must not end this worker for being slow to answer.
		packed, err := Ask[worker.Packed](context.WithoutCancel(ctx), s, request, emit)
		if err = firstFailure(ctx, err, packed.Failure); err != nil {
			return "", err
		}
		// Ask would put the question to yet another worker if that one died, and blame the session.
		next.worker.Send(packed)
		answer, err := await[worker.Unpacked](ctx, next, emit)
		if death, died := answer.(worker.Exited); died {
			err = errors.New("the new worker died: " + death.Reason)
		}
		unpacked, _ := answer.(worker.Unpacked)
		if err = firstFailure(ctx, err, unpacked.Failure); err != nil {
			return "", err
		}
		if request.To.Lacking = unpacked.Lacking; unpacked.Lacking == nil {
			return s.leftBehind(unpacked.Report), nil
		}
	}
}

func firstFailure(ctx context.Context, err error, failure string) error {
	switch {
	case err != nil:
		return err
	case failure != "":
		return errors.New(failure)
	}
	return ctx.Err()
}

// leftBehind words a worker's report.
func (s *Supervisor) leftBehind(report []string) string {
	if s.built != nil && len(s.built.Versions) > 0 {
		modules := strings.Join(slices.Sorted(maps.Keys(s.built.Versions)), ", ")
		report = append(report, "any change that cells had made to unexported variables in "+modules)
	}
	if report == nil {
		return ""
	}
	return "The session has moved to a new worker, without:\n  " + strings.Join(report, "\n  ")
}
