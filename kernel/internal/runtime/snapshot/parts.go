package snapshot

import (
	"bytes"
	"errors"
	"io"
	"os"
	"reflect"
	"sync"
	"unsafe"
)

// bytesOf returns the memory of a slice's elements.
func bytesOf(slice reflect.Value) []byte {
	return unsafe.Slice((*byte)(slice.UnsafePointer()), uintptr(slice.Len())*slice.Type().Elem().Size())
}

// entries are those of a map, as two slices.
type entries struct{ live, keys, elems reflect.Value }

func saveMap(m reflect.Value, found func(Reference)) part {
	n, t := m.Len(), m.Type()
	e := entries{m, reflect.MakeSlice(reflect.SliceOf(t.Key()), n, n), reflect.MakeSlice(reflect.SliceOf(t.Elem()), n, n)}
	for i, entry := 0, m.MapRange(); entry.Next(); i++ {
		e.keys.Index(i).SetIterKey(entry)
		e.elems.Index(i).SetIterValue(entry)
	}
	scan(t.Key(), e.keys.UnsafePointer(), n, found)
	scan(t.Elem(), e.elems.UnsafePointer(), n, found)
	return e
}

func (e entries) changed() bool {
	now := reflect.MakeSlice(e.elems.Type(), e.elems.Len(), e.elems.Len())
	for i := range e.keys.Len() {
		elem := e.live.MapIndex(e.keys.Index(i))
		if !elem.IsValid() {
			return true
		}
		now.Index(i).Set(elem)
	}
	return e.live.Len() != e.keys.Len() || !bytes.Equal(bytesOf(now), bytesOf(e.elems))
}

func (e entries) restore() error {
	e.live.Clear()
	for i := range e.keys.Len() {
		e.live.SetMapIndex(e.keys.Index(i), e.elems.Index(i))
	}
	return nil
}

func (e entries) present() part { return saveMap(e.live, ignore) }

// syncEntries are those of a sync.Map, which keeps them behind untyped pointers.
type syncEntries struct {
	live *sync.Map
	copy map[any]any
	entries
}

func saveSyncMap(m *sync.Map, found func(Reference)) part {
	plain := map[any]any{}
	m.Range(func(key, elem any) bool { plain[key] = elem; return true })
	saved, _ := saveMap(reflect.ValueOf(plain), found).(entries)
	return syncEntries{m, plain, saved}
}

func (e syncEntries) changed() bool {
	clear(e.copy)
	e.live.Range(func(key, elem any) bool { e.copy[key] = elem; return true })
	return e.entries.changed()
}

func (e syncEntries) restore() error {
	e.live.Range(func(key, _ any) bool { e.live.Delete(key); return true }) // Clear would change the Map itself.
	for i := range e.keys.Len() {
		e.live.Store(e.keys.Index(i).Interface(), e.elems.Index(i).Interface())
	}
	return nil
}

func (e syncEntries) present() part { return saveSyncMap(e.live, ignore) }

// An offset is how far a file has been read.
type offset struct {
	file *os.File
	at   int64
}

func saveOffset(f *os.File) part {
	at, err := f.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	return offset{f, at}
}

func (o offset) changed() bool {
	at, err := o.file.Seek(0, io.SeekCurrent)
	return err != nil || at != o.at
}

func (o offset) restore() error {
	if _, err := o.file.Write(nil); err == nil {
		return nil // What was written to it stays.
	} else if errors.Is(err, os.ErrClosed) {
		return errors.New("its file has been closed")
	}
	_, err := o.file.Seek(o.at, io.SeekStart)
	return err
}

func (o offset) present() part {
	o.at, _ = o.file.Seek(0, io.SeekCurrent) // If it is closed, restore says so.
	return o
}
