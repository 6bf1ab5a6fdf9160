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
	followed map[string]os.FileInfo // each file as it was when followed; nil if missing
}

// watch watches the file until ctx is done.
func watch(ctx context.Context, file string) (*watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{saves: make(chan struct{}, 1), events: events, followed: map[string]os.FileInfo{}}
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
		if _, ok := w.followed[name]; !ok {
			w.followed[name], _ = os.Stat(name)
		}
	}
}

func (w *watcher) unfollowAll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	clear(w.followed)
}

// isSave reports whether an event for the named file calls for a new rendering.
// A late event for a file that the cells wrote does not, or each run would start
// another.
func (w *watcher) isSave(name string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	before, followed := w.followed[name]
	if isSource := slices.Contains(w.source, name); isSource || !followed {
		return isSource || w.fitsPattern(name)
	}
	now, err := os.Stat(name)
	return err != nil || before == nil || !os.SameFile(before, now) || now.Size() != before.Size() || !now.ModTime().Equal(before.ModTime())
}

// fitsPattern reports whether a followed path such as helpers/*.go covers a new file. w.mu is held.
func (w *watcher) fitsPattern(name string) bool {
	for pattern := range w.followed {
		if fits, _ := filepath.Match(filepath.Base(pattern), filepath.Base(name)); fits && filepath.Dir(pattern) == filepath.Dir(name) {
			return true
		}
	}
	return false
}

func (w *watcher) relay(ctx context.Context) {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-w.events.Events:
			if event.Op != fsnotify.Chmod && w.isSave(filepath.Clean(event.Name)) {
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
