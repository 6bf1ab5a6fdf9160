package preview

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// How long a file must be left alone to count as saved. An editor takes several
// steps to save, between which the file may be empty or gone.
const (
	sourceSettle = 10 * time.Millisecond
	emptySettle  = 300 * time.Millisecond // for a source file that is empty or gone
	otherSettle  = 30 * time.Millisecond
)

// A watcher reports each save of the source file, and of the files that it has been told to
// follow. A needless report does no harm, since what runs depends on what has changed.
type watcher struct {
	saves  signal
	events *fsnotify.Watcher
	source []string // the names of the source file

	mu       sync.Mutex
	followed map[string]bool
}

// watch watches the file until ctx is done.
func watch(ctx context.Context, file string) (*watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{saves: newSignal(), events: events, followed: map[string]bool{}}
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

// follow watches a file, which need not exist. If its folder does not either, it
// watches for that, and the next rendering follows the file.
func (w *watcher) follow(file string) {
	names, err := w.add(file)
	if dir := filepath.Dir(file); err != nil && dir != file {
		w.follow(dir)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, name := range names {
		w.followed[name] = true
	}
}

// follows reports whether the named file is followed, or fits a path such as helpers/*.go that is.
func (w *watcher) follows(name string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	for pattern := range w.followed {
		if fits, _ := filepath.Match(filepath.Base(pattern), filepath.Base(name)); pattern == name || fits && filepath.Dir(pattern) == filepath.Dir(name) {
			return true
		}
	}
	return false
}

func (w *watcher) relay(ctx context.Context) {
	var (
		settled <-chan time.Time
		waited  bool // for an empty source to be filled
	)
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-w.events.Events:
			switch name := filepath.Clean(event.Name); {
			case event.Op == fsnotify.Chmod:
			case slices.Contains(w.source, name):
				settled, waited = time.After(sourceSettle), false
			case settled == nil && w.follows(name):
				settled = time.After(otherSettle)
			}
		case <-w.events.Errors:
			settled = time.After(otherSettle) // events were lost, perhaps a save
		case <-settled:
			if info, err := os.Stat(w.source[0]); !waited && (err != nil || info.Size() == 0) {
				settled, waited = time.After(emptySettle), true
				continue
			}
			settled, waited = nil, false
			w.saves.raise()
		}
	}
}
