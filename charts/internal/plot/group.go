package plot

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/still"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A Group is charts that are shown apart, each as a live chart, and that share their axes.
type Group struct {
	members []*Member
	shared  int // how many members there were when their axes were last shared
}

// A Member is a chart as it was when it joined a group.
type Member struct {
	group       *Group
	own         Snapshot
	err         error // from reading the chart
	options     json.RawMessage
	annotations option.Annotations
	alt         string
	scaleByData bool
	shared      *option.Chart // its content on the shared axes, or nil if it shares none
}

// Add adds a chart as it is now.
func (g *Group) Add(c *Chart) *Member {
	m := &Member{group: g, alt: c.Alt, scaleByData: c.scaleByData}
	if m.own.Content, m.err = c.read(); m.err != nil {
		return m
	}
	if m.own.Width, m.own.Height = c.size(); c.plot != nil {
		m.annotations, m.own.tallied = c.plot.annotations(), c.plot.tallied
	}
	if m.options, m.err = json.Marshal(c.source.JSON()); m.own.Content.Undrawable == "" && len(m.own.Content.Y) > 0 {
		g.members = append(g.members, m)
	}
	return m
}

// Render makes the chart ready to show.
func (m *Member) Render() (web.Rendering, error) {
	if m.err != nil {
		return web.Rendering{}, m.err
	}
	m.group.share()
	content := m.own.Content
	if m.shared != nil {
		var err error
		if content, err = option.ReadOnAxes(m.options, m.annotations, m.shared); err != nil {
			return web.Rendering{}, err
		}
	}
	return rendering(content, m.alt, m.own.Width, m.own.Height), nil
}

// kin is the same for charts that plot the same quantities in the same way.
func (m *Member) kin() string {
	c := m.own.Content
	kin := fmt.Sprintf("%q %d %t", c.X.Name, c.X.Kind, c.Scale != nil)
	for _, y := range c.Y {
		if kin += fmt.Sprintf(" %q", y.Name); !m.scaleByData {
			kin += fmt.Sprint(y.Kind)
		}
	}
	return kin
}

func (g *Group) share() {
	if g.shared == len(g.members) {
		return
	}
	g.shared = len(g.members)
	byKin := map[string][]*Member{}
	for _, m := range g.members {
		byKin[m.kin()] = append(byKin[m.kin()], m)
	}
	for _, members := range byKin {
		if len(members) > 1 {
			shareAmong(members)
		}
	}
}

func shareAmong(members []*Member) {
	copies := func() []*Snapshot {
		return lists.Map(members, func(m *Member) *Snapshot { return new(m.own) })
	}
	charts := copies()
	ShareAxes(charts)
	if !sharesCategories(members, charts) {
		charts = copies()
		for _, c := range charts {
			c.Content = still.Copy(c.Content)
		}
		still.ShareNumbers(lists.Map(charts, func(c *Snapshot) *option.Chart { return c.Content }))
	}
	for i, m := range members {
		m.shared = charts[i].Content
		still.FixLimits(m.shared)
	}
}

// sharesCategories reports whether each chart still says what it did with the categories
// of all. It does not if the charts differ in their order, or in the bins that were asked for.
func sharesCategories(members []*Member, shared []*Snapshot) bool {
	const few = 40
	keeps := func(own, all option.Axis) bool {
		rest := own.Categories
		for _, name := range all.Categories {
			if len(rest) > 0 && rest[0] == name {
				rest = rest[1:]
			}
		}
		return len(rest) == 0
	}
	most, all := 0, 0
	for i, m := range members {
		own, now := m.own.Content, shared[i].Content
		isHistogram := len(m.own.tallied.values) > 0
		if !own.CanMoveCategories() || !slices.Equal(m.own.tallied.bins, members[0].own.tallied.bins) ||
			isHistogram != (len(members[0].own.tallied.values) > 0) || !isHistogram && !keeps(own.X, now.X) || !keeps(own.Y[0], now.Y[0]) {
			return false
		}
		most, all = max(most, len(own.X.Categories), len(own.Y[0].Categories)), max(all, len(now.X.Categories), len(now.Y[0].Categories))
	}
	return all <= max(few, 2*most)
}
