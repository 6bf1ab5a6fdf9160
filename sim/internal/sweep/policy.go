package sweep

import (
	"math"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/input"
	"github.com/sharkbook-go/sharkbook/sim/internal/parallel"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A namedPolicy has the fields of each problem's NamedPolicy.
type namedPolicy[Policy any] = struct {
	Name string
	New  func(seed int) Policy
}

// WithPolicies returns the text of each set of rules under each named policy, as
// in "smell=3 policy=random". To a Plan, each is one set of rules; [Split] tells
// them apart again.
func WithPolicies[Policy any, Named ~namedPolicy[Policy]](rules []string, policies []Named) ([]string, error) {
	if len(policies) == 0 {
		return rules, nil
	}
	if err := validate.Range("the number of sets of rules times that of policies", len(rules)*len(policies), 1, maxRules); err != nil {
		return nil, err
	}
	named, texts := make(map[string]bool), make([]string, len(rules)*len(policies))
	for i, policy := range policies {
		name := namedPolicy[Policy](policy).Name
		if strings.TrimSpace(name) == "" || named[name] {
			return nil, validate.Errorf("each policy needs a Name of its own, and policy %d has %q", i, name)
		}
		named[name] = true
		for r, text := range rules {
			texts[r*len(policies)+i] = strings.TrimPrefix(text+" policy="+name, problem.JudgeRules+" ")
		}
	}
	return texts, nil
}

// Split returns the rules and the policy for an index into what [WithPolicies]
// returned. The policy is the zero one if there are none.
func Split[Rules, Policy any](index int, rules []Rules, policies []Policy) (r Rules, p Policy) {
	if len(policies) == 0 {
		return rules[index], p
	}
	return rules[index/len(policies)], policies[index%len(policies)]
}

// PolicySeed returns the seed of the policies that play one board of a sweep. It
// is the same under all rules and in every shard, and is from 0 to 2^31-2.
func PolicySeed(seed, board int) int {
	source := input.NewRand(seed, ^board) // no board has that number, so none has this stream
	return source.Below(math.MaxInt32)
}

// CatchPolicy calls play, which runs a user's policy. It returns any error or
// panic as an error that names the policy and the board.
func CatchPolicy(name string, board int, play func() error) error {
	return parallel.Catch(play, func(err error) error {
		return validate.Errorf("policy %q on board %d: %v", name, board, err)
	})
}

// ReplayError returns the error for a row that came out otherwise when it was played again.
func ReplayError(policy string, board int) error {
	return validate.Errorf("policy %q played board %d otherwise than in the sweep; it must take all its chance from the seed that New gets, and keep its state to itself", policy, board)
}

// newTable makes a table of rows, without its column of policies if there are none.
func newTable[Row any](rows []Row) *sim.Table {
	t := sim.NewTable(rows)
	names := t.Columns()
	if i := slices.Index(names, "policy"); i >= 0 && t.Value(0, "policy") == "" {
		return t.Select(slices.Delete(names, i, i+1)...)
	}
	return t
}
