package snapshot_test

import (
	"container/list"
	"fmt"
	"io"
	"math/big"
	"math/rand"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

type node struct {
	Next  *node
	Value any
}

func openText(t *testing.T) *os.File {
	path := filepath.Join(t.TempDir(), "in.txt")
	if err := os.WriteFile(path, []byte("text"), 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.Close() })
	return f
}

func take(pointer any) *snapshot.Snapshot {
	return snapshot.Take(nil, snapshot.References(reflect.ValueOf(pointer))...)
}

func TestRestore(t *testing.T) {
	var s struct {
		zeros   [1000]int
		rows    [][]int
		byName  map[string]*node
		ring    *node
		rng     *rand.Rand
		n       big.Int
		queue   *list.List
		text    strings.Builder
		jobs    chan string
		done    chan struct{}
		shared  sync.Map
		once    sync.Once
		file    *os.File
		created time.Time
	}
	backing := []int{1, 2, 3, 4}
	s.rows, s.ring, s.rng, s.queue = [][]int{backing[:2], backing[2:]}, &node{Value: []int{5}}, rand.New(rand.NewSource(1)), list.New()
	s.ring.Next, s.byName, s.file, s.created = s.ring, map[string]*node{"a": s.ring}, openText(t), time.Now()
	s.jobs, s.done = make(chan string, 3), make(chan struct{})
	s.jobs <- "job"
	s.n.SetInt64(1 << 40)
	s.text.WriteString("a")
	s.shared.Store(1, &node{Value: 1})
	s.queue.PushBack(1)

	use := func() string {
		s.zeros[999]++
		s.rows[1][0]++
		s.byName["a"].Next.Value.([]int)[0]++
		s.byName[fmt.Sprint(len(s.byName))] = nil
		s.queue.PushBack(2)
		s.text.WriteString("b")
		s.jobs <- "more"
		close(s.done)
		first, _ := s.shared.Load(1)
		first.(*node).Value = first.(*node).Value.(int) + 1
		_, had := s.shared.Swap(2, 2)
		ran := false
		s.once.Do(func() { ran = true })
		read, _ := io.ReadAll(s.file)
		return fmt.Sprint(s.zeros[999], backing, s.ring.Value, len(s.byName), s.rng.Int(), s.n.Mul(&s.n, &s.n), s.queue.Len(), s.text.String(),
			<-s.jobs, len(s.jobs), first.(*node).Value, had, ran, string(read), s.created.Local().Year())
	}
	saved := take(&s)
	if saved.Changed() {
		t.Error("it has changed before any use")
	}
	want := use()
	if !saved.Changed() {
		t.Error("it has not changed")
	}
	for range 2 {
		if err := saved.Restore(); err != nil || saved.Changed() {
			t.Fatalf("after Restore: error %v, changed %t", err, saved.Changed())
		}
		if got := use(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAClosedFileCannotBeRestored(t *testing.T) {
	f := openText(t)
	saved := take(&f)
	f.Close()
	if err := saved.Restore(); err == nil || !strings.Contains(err.Error(), "has been closed") {
		t.Errorf("got %v", err)
	}
}

func TestLargeTableTakesLittleRoom(t *testing.T) {
	table := make([]int32, 4<<20)
	for i := range table[:len(table)/2] {
		table[i] = -1
	}
	table[1<<20], table[len(table)-1] = 5, 7
	want := slices.Clone(table)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	saved := take(&table)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
		t.Errorf("the copy of 16 MiB, nearly all -1 or 0, took %d bytes", used)
	}

	for i := 0; i < len(table); i += 1000 {
		table[i] = 9
	}
	if err := saved.Restore(); err != nil || !slices.Equal(table, want) {
		t.Errorf("the table is not as it was; the error is %v", err)
	}
}
