package preview

import (
	"context"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/livepage"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// An updater runs the notebook after each save, and publishes the page as that goes on.
type updater struct {
	Options
	site     *site
	files    *watcher
	live     *runner.Live
	changed  signal // the run has something new to show
	renderer *livepage.Renderer

	ended   <-chan error      // of the latest run
	unread  error             // why the file, as last saved, is not what is shown
	version *livepage.Version // the latest that could be rendered
}

func newUpdater(options Options, site *site, files *watcher) *updater {
	u := &updater{Options: options, site: site, files: files, changed: newSignal()}
	u.Run.Follow, u.Run.Changed, u.Export.Follow = files.follow, u.changed.raise, files.follow
	u.Run.Display.Explore = display.ExploreInOrder
	u.live, u.renderer = runner.NewLive(u.Run), livepage.NewRenderer(u.Export)
	return u
}

// follow keeps the site up to date until ctx is done. A save and the end of a run show at once.
func (u *updater) follow(ctx context.Context) {
	u.start(ctx, false)
	for ctx.Err() == nil {
		began := time.Now()
		u.publish()
		u.await(ctx, livepage.PauseAfter(time.Since(began)))
	}
}

// await returns when there is something to publish, but for a run's progress only after a pause.
func (u *updater) await(ctx context.Context, pause time.Duration) {
	var changed signal // nil, and so never ready, during the pause
	for paused := time.After(pause); ; {
		select {
		case <-paused:
			changed = u.changed
			continue
		case <-changed:
		case <-u.files.saves:
			u.start(ctx, false)
		case <-u.site.afresh:
			u.start(ctx, true)
		case err := <-u.ended:
			if err != nil && ctx.Err() == nil {
				u.Failed(err)
			}
		case <-ctx.Done():
		}
		return
	}
}

// start begins to run the file as it now stands.
func (u *updater) start(ctx context.Context, afresh bool) {
	var n *document.Notebook
	if n, u.unread = u.Read(ctx); u.unread != nil {
		if ctx.Err() == nil {
			u.Failed(u.unread)
		}
		return
	}
	if afresh {
		u.live.Reset()
	}
	u.ended = u.live.Start(ctx, n)
}

func (u *updater) publish() {
	select {
	case <-u.changed: // the snapshot has it
	default:
	}
	snapshot, failure := u.live.Snapshot(), u.unread
	if snapshot.Notebook == nil {
		snapshot = blank
	}
	v, err := u.renderer.Render(snapshot)
	switch {
	case err == nil:
		u.version = v
	case u.version == nil:
		u.version, _ = u.renderer.Render(blank) // which has nothing to fail on
	}
	if err != nil && failure == nil {
		if failure = err; snapshot.Ended && snapshot.Err == nil {
			u.Failed(err)
		}
	}
	shown := *u.version
	if failure != nil {
		shown.Failure, shown.Running = failure.Error(), !snapshot.Ended
	}
	u.site.publish(&shown)
}

// blank stands for a notebook that has never been read.
var blank = runner.Snapshot{Notebook: &document.Notebook{}, Ended: true}
