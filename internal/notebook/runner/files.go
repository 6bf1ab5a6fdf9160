package runner

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// A fileSet holds the files that a run has read, each as it was at the first reading.
type fileSet struct {
	mu     sync.Mutex
	stamps map[string][]os.FileInfo // by path
	// ignored holds those that cells write, whose change need not be an edit.
	ignored []string
}

// add notes a path, which need not exist, and may end in a pattern such as *.go.
func (s *fileSet) add(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stamps == nil {
		s.stamps = map[string][]os.FileInfo{}
	}
	if _, ok := s.stamps[path]; !ok && !slices.Contains(s.ignored, path) {
		s.stamps[path] = stat(path)
	}
}

// reset empties the set, and has it ignore some paths.
func (s *fileSet) reset(ignored []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stamps, s.ignored = nil, ignored
}

// changed reports whether any of the files has been written, made or removed since it was added.
func (s *fileSet) changed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for path, before := range s.stamps {
		if !slices.EqualFunc(before, stat(path), func(a, b os.FileInfo) bool {
			return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
		}) {
			return true
		}
	}
	return false
}

// stat describes the file at a path, or else those that fit its last element.
func stat(path string) (infos []os.FileInfo) {
	if info, err := os.Stat(path); err == nil {
		return []os.FileInfo{info}
	}
	dir, pattern := filepath.Split(path)
	entries, _ := os.ReadDir(dir) // a missing folder has no files
	for _, e := range entries {
		if fits, _ := filepath.Match(pattern, e.Name()); !fits {
			continue
		}
		if info, err := os.Stat(filepath.Join(dir, e.Name())); err == nil {
			infos = append(infos, info)
		}
	}
	return infos
}
