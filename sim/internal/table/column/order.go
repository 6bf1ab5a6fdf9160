package column

import (
	"cmp"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A Key numbers the rows of a table in the order of some of their values. Rows
// have the same rank if they have the same values. Sorting, grouping and joining
// all work on keys, and so never look at the values' types.
type Key struct {
	Ranks []int32 // by row
	Count int     // every rank is below it
}

// Key ranks the rows in the order of [Compare]. Gaps have rank 0, and the other
// values ranks from 1, with none left out. Equal numbers that are written
// differently, as 1.1 and 1.10 are, have different ranks. Equal dates have the same.
func (c *Column) Key() Key { return c.splitBySpelling(c.Order()) }

// Order is Key without regard to spellings, for sorting.
func (c *Column) Order() Key {
	switch c.layout {
	case ints, smallBigs:
		if c.ints.shift == 0 {
			return rankBytes(c)
		}
		return rankDistinct(c, c.ints.at, cmp.Compare)
	case floats:
		return rankDistinct(c, func(row int) float64 { return c.floats[row] }, cmp.Compare)
	case texts:
		return rankDistinct(c, c.ints.at, func(i, j int) int { return cmp.Compare(c.words[i], c.words[j]) })
	case dates:
		return rankDistinct(c, func(row int) time.Time { return c.times[c.ints.at(row)].At.UTC() }, time.Time.Compare)
	default:
		return rankAll(c)
	}
}

// rankBytes ranks integers of one byte, such as the values of a rule, without a map.
func rankBytes(c *Column) Key {
	const signBit = 0x80 // flipped, it puts the bytes in the order of their integers
	var rankOf [256]int32
	for row, b := range c.ints.bytes {
		if !c.nils.has(row) {
			rankOf[b^signBit] = 1
		}
	}
	key := Key{make([]int32, c.len), 1}
	for b, present := range rankOf {
		rankOf[b] = int32(key.Count)
		key.Count += int(present)
	}
	for row, b := range c.ints.bytes {
		if !c.nils.has(row) {
			key.Ranks[row] = rankOf[b^signBit]
		}
	}
	return key
}

// rankDistinct sorts only the distinct values, which are mostly few.
func rankDistinct[T comparable](c *Column, at func(row int) T, compare func(a, b T) int) Key {
	ranks := make([]int32, c.len)
	ids := make(map[T]int32) // from 1, in order of appearance
	var distinct []T
	for row := range ranks {
		if c.Kind(row) == Gap {
			continue
		}
		v := at(row)
		if ranks[row] = ids[v]; ranks[row] == 0 {
			distinct = append(distinct, v)
			ranks[row] = int32(len(distinct))
			ids[v] = ranks[row]
		}
	}
	slices.SortFunc(distinct, compare)
	rankOfID := make([]int32, 1+len(distinct))
	for i, v := range distinct {
		rankOfID[ids[v]] = int32(1 + i)
	}
	for row, id := range ranks {
		ranks[row] = rankOfID[id]
	}
	return Key{ranks, len(rankOfID)}
}

func rankAll(c *Column) Key {
	values := lists.Of(c.len, c.At)
	rows := lists.Indexes(c.len)
	slices.SortFunc(rows, func(a, b int) int { return Compare(values[a], values[b]) })
	key := Key{make([]int32, c.len), 1}
	var previous any
	for _, row := range rows {
		if v := values[row]; Compare(previous, v) != 0 {
			key.Count, previous = key.Count+1, v
		}
		key.Ranks[row] = int32(key.Count - 1)
	}
	return key
}

// Reverse turns the key's order around, in place.
func (k Key) Reverse() {
	for row, rank := range k.Ranks {
		k.Ranks[row] = int32(k.Count) - 1 - rank
	}
}

// Sort returns the n rows in the order of the first key, then of the second,
// and so on. Rows that are equal in all keep their order.
func Sort(n int, keys []Key) []int {
	rows, sorted := lists.Indexes(n), make([]int, n)
	for _, key := range slices.Backward(keys) { // a stable counting sort for each
		next := make([]int, key.Count+1)
		for _, rank := range key.Ranks {
			next[rank+1]++
		}
		for rank := range key.Count {
			next[rank+1] += next[rank]
		}
		for _, row := range rows {
			rank := key.Ranks[row]
			sorted[next[rank]] = row
			next[rank]++
		}
		rows, sorted = sorted, rows
	}
	return rows
}

// Group splits the n rows into those that are equal in every column, in the
// order of [Sort].
func Group(n int, columns []*Column) [][]int {
	keys := lists.Map(columns, (*Column).Key)
	var groups [][]int
	for rows := Sort(n, keys); len(rows) > 0; {
		size := 1
		for size < len(rows) && sameRanks(keys, rows[0], rows[size]) {
			size++
		}
		groups, rows = append(groups, rows[:size:size]), rows[size:]
	}
	return groups
}

func sameRanks(keys []Key, a, b int) bool {
	for _, key := range keys {
		if key.Ranks[a] != key.Ranks[b] {
			return false
		}
	}
	return true
}
