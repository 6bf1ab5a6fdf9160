package supervisor

import (
	"context"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// Explore has the worker run the function of a display.Explore again. Cancelling ctx
// interrupts it. Output of other goroutines that comes before or after goes to emit.
func (s *Supervisor) Explore(ctx context.Context, request worker.Explore, emit func(display.Output)) (worker.Explored, error) {
	w := s.worker
	switch {
	case s.closed.Err() != nil:
		return worker.Explored{}, ErrClosed
	case ctx.Err() != nil:
		return worker.Explored{Refusal: worker.ExploreStopped}, nil
	case w == nil:
		return worker.Explored{Refusal: worker.PanelGone}, nil
	}
	w.Send(request)
	sent := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		w.Send(worker.Interrupt{Reason: reason(ctx)})
		close(sent)
	})
	m, err := await[worker.Explored](ctx, s, emit)
	if !stop() {
		<-sent // or it could interrupt the next request
	}
	if death, died := m.(worker.Exited); died {
		s.dropWorker()
		return worker.Explored{}, Errorf(KindDied, "display.Explore: %v.\n%s", earlyDeath(death), variablesLost)
	}
	answer, _ := m.(worker.Explored)
	return answer, err
}
