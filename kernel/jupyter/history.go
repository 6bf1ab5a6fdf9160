package jupyter

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// thisSession is the number of the only session: history is not kept on disk.
const thisSession = 1

// A history holds the cells that were counted. Cell N is at index N-1.
type history []historyEntry

type historyEntry struct{ input, output string }

type historyRequest struct {
	Access  string `json:"hist_access_type"`
	Output  bool
	Session int
	Start   int
	Stop    int // 0: to the end
	N       *int
	Pattern string
	Unique  bool
}

func (h history) reply(m *message) (object, error) {
	request := historyRequest{Pattern: "*"}
	if err := m.parse(&request); err != nil {
		return nil, err
	}
	numbers, err := h.choose(request)
	if err != nil {
		return nil, err
	}
	rows := [][3]any{}
	for _, n := range numbers {
		e := h[n-1]
		row := [3]any{thisSession, n, e.input}
		if request.Output {
			row[2] = [2]string{e.input, e.output}
		}
		rows = append(rows, row)
	}
	return object{"history": rows}, nil
}

// choose returns the numbers of the cells that a request asks for, in order.
func (h history) choose(r historyRequest) ([]int, error) {
	var wanted func(n int) bool
	limit := r.N
	switch r.Access {
	case "tail":
		wanted = func(int) bool { return true }
	case "range":
		limit = nil
		wanted = func(n int) bool {
			return (r.Session == 0 || r.Session == thisSession) && n >= r.Start && (r.Stop == 0 || n < r.Stop)
		}
	case "search":
		pattern, err := compileGlob(r.Pattern)
		if err != nil {
			return nil, err
		}
		seen := map[string]bool{}
		wanted = func(n int) bool {
			input := h[n-1].input
			repeated := r.Unique && seen[input]
			seen[input] = true
			return !repeated && pattern.MatchString(input)
		}
	default:
		return nil, fmt.Errorf("hist_access_type is %q; want tail, range or search", r.Access)
	}
	var numbers []int
	for n := len(h); n > 0 && (limit == nil || len(numbers) < *limit); n-- {
		if wanted(n) {
			numbers = append(numbers, n)
		}
	}
	slices.Reverse(numbers)
	return numbers, nil
}

// compileGlob compiles a pattern in which * and ? are wildcards.
func compileGlob(glob string) (*regexp.Regexp, error) {
	wildcards := strings.NewReplacer(`\\`, `\\`, `\*`, ".*", `\?`, ".")
	return regexp.Compile("(?s)^" + wildcards.Replace(regexp.QuoteMeta(glob)) + "$")
}
