// A cache of records with a linked list and a lock, and a report grouped by struct keys.
package main

import (
	"fmt"
	"sync"
)

type entry struct {
	key        int
	value      string
	prev, next *entry
}

type Cache struct {
	mu      sync.Mutex
	entries map[int]*entry
	root    entry
	limit   int
}

func (c *Cache) unlink(e *entry) { e.prev.next, e.next.prev = e.next, e.prev }

func (c *Cache) pushFront(e *entry) {
	e.prev, e.next = &c.root, c.root.next
	e.prev.next, e.next.prev = e, e
}

func (c *Cache) Get(key int) (string, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, ok := c.entries[key]
	if !ok {
		return "", false
	}
	c.unlink(e)
	c.pushFront(e)
	return e.value, true
}

func (c *Cache) Put(key int, value string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.entries) >= c.limit {
		oldest := c.root.prev
		c.unlink(oldest)
		delete(c.entries, oldest.key)
	}
	c.entries[key] = &entry{key: key, value: value}
	c.pushFront(c.entries[key])
}

type Group struct {
	name string
	hit  bool
}

type Tally struct{ count, keys int }

func main() {
	c := &Cache{entries: map[int]*entry{}, limit: 500}
	c.root.prev, c.root.next = &c.root, &c.root
	names, report := []string{"ant", "bee", "cod", "doe"}, map[Group]Tally{}
	for i := range 400000 {
		key := i * i % 1999 % (100 + i%900)
		name, hit := c.Get(key)
		if !hit {
			name = names[key%4]
			c.Put(key, name)
		}
		t := report[Group{name, hit}]
		t.count++
		t.keys += key
		report[Group{name, hit}] = t
	}
	fmt.Println(len(report), report[Group{"bee", true}], report[Group{"cod", false}])
}
