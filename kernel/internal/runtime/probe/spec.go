package probe

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// A Spec says what to watch.
type Spec struct {
	// Names are variables, or fields of them, as in "game.sea".
	Names   []string
	Cursors []Cursor
	// At is a function whose every return is a step. If it is "", every change is.
	At string
}

// A Cursor shows one or two of the names as a place in another.
type Cursor struct {
	On      string
	Indexes []string
}

// mostNames is how many fit in a frame.
const mostNames = 12

const pathPattern = `[\pL_][\pL\pN_]*(?:\.[\pL_][\pL\pN_]*)*`

var itemPattern = text.LazyRegexp(`^(` + pathPattern + `)(?:\[(` + pathPattern + `)\])?(?:\[(` + pathPattern + `)\])?$`)

// ParseSpec reads words such as "dist[r][c]", "queue", "--at" and "move".
func ParseSpec(words []string) (*Spec, error) {
	s := &Spec{}
	words = strings.FieldsFunc(strings.Join(words, " "), func(r rune) bool { return r == ' ' || r == ',' || r == '=' })
	for i := 0; i < len(words); i++ {
		switch parts := itemPattern().FindStringSubmatch(words[i]); {
		case words[i] == "--at" && (i+1 == len(words) || s.At != ""):
			return nil, errors.New("--at takes the name of one function")
		case words[i] == "--at":
			i++
			s.At = strings.TrimSuffix(words[i], "()")
		case words[i][0] == '-':
			return nil, fmt.Errorf("%s is no option: the only one is --at FUNCTION", words[i])
		case parts == nil:
			return nil, fmt.Errorf("%q is not a variable, a field as in game.sea, or one with indexes as in dist[r][c]", words[i])
		default:
			s.add(slices.DeleteFunc(parts[1:], func(name string) bool { return name == "" }))
		}
	}
	switch {
	case s.Names == nil:
		return nil, errors.New("name some variables, as in %%watch dist queue")
	case len(s.Names) > mostNames:
		return nil, fmt.Errorf("that is %d variables, and the limit is %d", len(s.Names), mostNames)
	}
	return s, nil
}

// add adds a name, and any indexes after it.
func (s *Spec) add(names []string) {
	for _, name := range names {
		if !slices.Contains(s.Names, name) {
			s.Names = append(s.Names, name)
		}
	}
	if len(names) > 1 {
		s.Cursors = append(s.Cursors, Cursor{names[0], names[1:]})
	}
}

// Variables returns the variable of each name. A nil Spec has none.
func (s *Spec) Variables() (variables []string) {
	if s == nil {
		return nil
	}
	for _, name := range s.Names {
		variable, _, _ := strings.Cut(name, ".")
		variables = append(variables, variable)
	}
	return variables
}
