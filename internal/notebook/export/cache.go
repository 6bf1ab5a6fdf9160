package export

// A Cache holds the HTML of the outputs in the latest report, for the next to use. Its zero
// value is ready for one rendering at a time.
type Cache struct{ previous, current map[cacheKey]rendering }

type cacheKey struct{ kind, source string }

// A rendering is the HTML of an output, and the ids of its elements.
type rendering struct {
	markup string
	ids    []string
}

func (c *Cache) get(key cacheKey) (rendering, bool) {
	if c == nil {
		return rendering{}, false
	}
	known, ok := c.previous[key]
	if ok {
		c.put(key, known)
	}
	return known, ok
}

func (c *Cache) put(key cacheKey, r rendering) {
	if c == nil {
		return
	}
	if c.current == nil {
		c.current = map[cacheKey]rendering{}
	}
	c.current[key] = r
}

// sweep ends a report, and forgets what it did not use.
func (c *Cache) sweep() {
	if c != nil {
		c.previous, c.current = c.current, nil
	}
}
