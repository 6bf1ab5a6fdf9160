package preview

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long a file must be left alone to count as saved. An editor
// takes several steps to save, between which the file may be empty or gone.
const settle = 80 * time.Millisecond

// watch reports each save of the file until ctx is done. It watches the folder,
// since many editors save by renaming a new file over the old one.
func watch(ctx context.Context, file string) (<-chan struct{}, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	names := []string{file}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		// One folder under two names would be watched under the first alone.
		dir, _ := filepath.EvalSymlinks(filepath.Dir(file))
		names = []string{filepath.Join(dir, filepath.Base(file)), target}
	}

	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if err := watcher.Add(filepath.Dir(name)); err != nil {
			watcher.Close()
			return nil, err
		}
	}
	saves := make(chan struct{}, 1)
	go func() {
		defer watcher.Close()
		relay(ctx, watcher, names, saves)
	}()
	return saves, nil
}

func relay(ctx context.Context, watcher *fsnotify.Watcher, names []string, saves chan<- struct{}) {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-watcher.Events:
			if event.Op != fsnotify.Chmod && slices.Contains(names, filepath.Clean(event.Name)) {
				settled = time.After(settle)
			}
		case <-watcher.Errors:
			settled = time.After(settle) // events were lost, perhaps a save
		case <-settled:
			select {
			case saves <- struct{}{}:
			default:
			}
		}
	}
}
