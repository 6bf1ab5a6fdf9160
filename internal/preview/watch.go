package preview

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long a file must be left alone to count as saved. An editor
// takes several steps to save, between which the file may be empty or gone.
const settle = 80 * time.Millisecond

// A watcher reports each save of the source file, and of the files that the
// latest rendering follows.
type watcher struct {
	saves  chan struct{}
	events *fsnotify.Watcher
	source []string // the names of the source file

	mu       sync.Mutex
	followed []string
}

// watch watches the file until ctx is done.
func watch(ctx context.Context, file string) (*watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{saves: make(chan struct{}, 1), events: events}
	if w.source, err = w.add(file); err != nil {
		events.Close()
		return nil, err
	}
	go func() {
		defer events.Close()
		w.relay(ctx)
	}()
	return w, nil
}

// add watches a file's folder, since many editors save by renaming a new file
// over the old one. It returns the names that events will give the file.
func (w *watcher) add(file string) ([]string, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	// One folder under two names would be watched under the first alone.
	dir, err := filepath.EvalSymlinks(filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	names := []string{filepath.Join(dir, filepath.Base(file))}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		names = append(names, target)
	}
	for _, name := range names {
		if err := w.events.Add(filepath.Dir(name)); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func (w *watcher) follow(file string) {
	names, _ := w.add(file) // without its folder, reading the file fails too, and the page says so
	w.mu.Lock()
	defer w.mu.Unlock()
	w.followed = append(w.followed, names...)
}

func (w *watcher) unfollowAll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.followed = nil
}

func (w *watcher) watches(name string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Contains(w.source, name) || slices.Contains(w.followed, name)
}

func (w *watcher) relay(ctx context.Context) {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-w.events.Events:
			if event.Op != fsnotify.Chmod && w.watches(filepath.Clean(event.Name)) {
				settled = time.After(settle)
			}
		case <-w.events.Errors:
			settled = time.After(settle) // events were lost, perhaps a save
		case <-settled:
			select {
			case w.saves <- struct{}{}:
			default:
			}
		}
	}
}
