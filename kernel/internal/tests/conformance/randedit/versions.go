package randedit

import (
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// A Save is a notebook and its data files, as a writer has saved them.
type Save struct {
	// Edit says how it differs from the one before.
	Edit     string
	Markdown string
	Files    map[string]string
}

// ProseEdit is the Edit of a save that changes no code and no file.
const ProseEdit = "prose"

//go:embed data.txt
var dataText []byte

// pieces holds the lines of each section of data.txt.
var pieces = func() map[string][]string {
	sections := map[string][]string{}
	for _, f := range txtar.Parse(dataText).Files {
		for line := range strings.Lines(string(f.Data)) {
			sections[f.Name] = append(sections[f.Name], strings.ReplaceAll(strings.TrimSuffix(line, "\n"), `\n`, "\n"))
		}
	}
	return sections
}()

var placeholder = regexp.MustCompile(`\$(#|[a-zA-Z]+)`)

// An entry is a cell of a notebook that is being edited.
type entry struct {
	text    string
	isProse bool
	// declarations, if not nil, is what the text was made from.
	declarations *cell
}

// An editor edits a notebook whose first cell stays as it is.
type editor struct {
	*notebook
	topics  []string // the sections of data.txt that it draws on
	entries []entry
	files   map[string]string
	earlier [][]entry
}

// Saves returns the history of a seed for a kernel that follows a whole notebook. The cells
// declare things as those of [Play] do. They also share data through aliases, closures, maps,
// goroutines, files and standard input. They are edited, inserted, deleted and moved.
func Saves(seed uint64) []Save {
	e := &editor{notebook: newNotebook(seed), topics: []string{"values", "aliases"}, files: map[string]string{}}
	for _, topic := range []string{"aliases", "closures", "maps", "randomness", "goroutines", "files", "input"} {
		if e.rand.IntN(2) == 0 {
			e.topics = append(e.topics, topic)
		}
	}
	e.entries = []entry{{text: e.helpers() + "\n" + strings.Join(pieces["first"], "\n")}}
	for start := pieces["start"]; len(start) > 0; {
		size := min(len(start), 1+e.rand.IntN(5))
		e.entries, start = append(e.entries, entry{text: strings.Join(start[:size], "\n")}), start[size:]
	}
	if e.rand.IntN(3) == 0 {
		for _, c := range e.cells {
			e.entries = append(e.entries, entry{text: e.source(c), declarations: c}, e.probeOf(c.versions[0].item))
		}
	}
	for range 8 + e.rand.IntN(8) {
		e.entries = append(e.entries, e.newEntry())
	}
	for _, text := range pieces["last"] {
		e.entries = append(e.entries, entry{text: text})
	}
	e.writeFiles()
	saves := []Save{e.save("first")}
	for range steps {
		e.earlier = append(e.earlier, slices.Clone(e.entries))
		saves = append(saves, e.save(e.edit()))
	}
	return saves
}

func (e *editor) save(edit string) Save {
	var text strings.Builder
	for _, c := range e.entries {
		if c.isProse {
			fmt.Fprintf(&text, "%s\n\n", c.text)
		} else {
			fmt.Fprintf(&text, "```go\n%s\n```\n\n", c.text)
		}
	}
	return Save{Edit: edit, Markdown: text.String(), Files: maps.Clone(e.files)}
}

// edit makes one change, and says of which kind.
func (e *editor) edit() string {
	anywhere := func() int { return 1 + e.rand.IntN(len(e.entries)-1) }
	at := max(anywhere(), anywhere()) // The cells at the top declare what all the others need.
	switch choice := e.rand.IntN(16); {
	case choice < 1:
		e.entries = slices.Insert(e.entries, anywhere(), entry{text: "More\nwords.", isProse: true})
		return ProseEdit
	case choice < 2:
		e.writeFiles()
		return "file"
	case choice < 4:
		e.entries = slices.Insert(e.entries, at, e.newEntry())
		return "insert"
	case choice < 6:
		e.entries = slices.Delete(e.entries, at, at+1)
		return "delete"
	case choice < 8:
		moved := e.entries[at]
		e.entries = slices.Insert(slices.Delete(e.entries, at, at+1), min(len(e.entries)-1, max(anywhere(), anywhere())), moved)
		return "move"
	case choice < 10:
		e.entries = slices.Clone(e.earlier[max(0, len(e.earlier)-2-e.rand.IntN(2))])
		return "undo"
	case choice < 13:
		c := &e.entries[anywhere()]
		c.text = digit.ReplaceAllStringFunc(c.text, func(old string) string { return old[:1] + fmt.Sprint(1+e.rand.IntN(2)) })
		return "numbers"
	}
	if c := e.entries[at].declarations; c != nil {
		c = &cell{slices.Clone(c.versions)}
		i := e.rand.IntN(len(c.versions))
		c.versions[i] = e.write(c.versions[i].item)
		e.entries[at] = entry{text: e.source(c), declarations: c}
	} else {
		e.entries[at] = e.newEntry()
	}
	return "rewrite"
}

// digit matches a number's first digit, and the character before it.
var digit = regexp.MustCompile(`[ {(][1-9]`)

func (e *editor) writeFiles() {
	e.files["in.txt"] = strings.Repeat(fmt.Sprint(e.rand.IntN(9), " "), 2+e.rand.IntN(4))
	e.files["in.csv"] = fmt.Sprintf("n\n%d\n", e.rand.IntN(3))
}

func (e *editor) newEntry() entry {
	switch choice := e.rand.IntN(24); {
	case choice < 3:
		return entry{text: e.piece("whole cells")}
	case choice < 5:
		return entry{text: "It is `{go} " + e.piece("results") + "`.", isProse: true}
	}
	var lines []string
	for range 1 + e.rand.IntN(3) {
		lines = append(lines, e.piece(e.topics[e.rand.IntN(len(e.topics))]))
	}
	switch choice := e.rand.IntN(16); {
	case choice < 1:
		lines = slices.Insert(lines, e.rand.IntN(len(lines)+1), e.piece("failures"))
	case choice < 6:
		lines = append(lines, e.piece("shows"))
	case choice < 8:
		lines = append(lines, e.piece("results"))
	}
	return entry{text: strings.Join(lines, "\n")}
}

// piece returns a line of a section, filled in.
func (e *editor) piece(section string) string {
	lines := pieces[section]
	return placeholder.ReplaceAllStringFunc(lines[e.rand.IntN(len(lines))], func(name string) string {
		if name == "$#" {
			return fmt.Sprint(1 + e.rand.IntN(9))
		}
		return fmt.Sprint(name[1:], e.rand.IntN(2))
	})
}

// probeOf returns a cell that prints something that depends on an item.
func (e *editor) probeOf(it *item) entry {
	w := &writer{e.notebook, version{item: &item{kind: function, rank: it.rank + 1}}}
	return entry{text: "fmt.Println(" + w.use(it, "2") + ")"}
}
