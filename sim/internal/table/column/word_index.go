package column

import (
	"hash/maphash"
	"strings"
)

// A wordIndex finds a word in a list that only grows. It is several times as fast
// as a map where most words are new, as order numbers and timestamps are: it hashes
// none while they rise, and each only once after that.
type wordIndex struct {
	slots []wordSlot // an open hash table whose length is a power of two, or nil while the words rise
}

type wordSlot struct {
	hash  uint32
	place uint32 // in the list, from 1; 0 in an empty slot
}

var wordSeed = maphash.MakeSeed()

// add returns the index of a word in the list, to which it appends a copy if it is new.
func (x *wordIndex) add(list *[]string, word string) int {
	words := *list
	if x.slots == nil && len(words) > 0 && word <= words[len(words)-1] {
		if word == words[len(words)-1] {
			return len(words) - 1
		}
		x.reserve(len(words))
		for i, known := range words {
			x.insert(wordSlot{hashWord(known), uint32(i + 1)})
		}
	}
	if x.slots != nil {
		hash, mask := hashWord(word), uint32(len(x.slots)-1)
		for i := hash & mask; x.slots[i].place != 0; i = (i + 1) & mask {
			if slot := x.slots[i]; slot.hash == hash && words[slot.place-1] == word {
				return int(slot.place - 1)
			}
		}
		x.reserve(len(words) + 1)
		x.insert(wordSlot{hash, uint32(len(words) + 1)})
	}
	*list = appendDoubling(words, strings.Clone(word))
	return len(words)
}

func hashWord(word string) uint32 { return uint32(maphash.String(wordSeed, word)) }

// reserve makes the table large enough for n words to leave half of it empty.
func (x *wordIndex) reserve(n int) {
	old, size := x.slots, max(len(x.slots), 16)
	for size < 2*n {
		size *= 2
	}
	if size == len(old) {
		return
	}
	x.slots = make([]wordSlot, size)
	for _, slot := range old {
		if slot.place != 0 {
			x.insert(slot)
		}
	}
}

func (x *wordIndex) insert(slot wordSlot) {
	mask := uint32(len(x.slots) - 1)
	i := slot.hash & mask
	for x.slots[i].place != 0 {
		i = (i + 1) & mask
	}
	x.slots[i] = slot
}
