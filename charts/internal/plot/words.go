package plot

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// phrase returns a message that is not a format, for a language that is chosen later.
func phrase(m i18n.Message) i18n.Phrase {
	return func(lang i18n.Lang) string { return lang.Text(m) }
}

func worded(lang i18n.Lang, phrases []i18n.Phrase) []string {
	return lists.Map(phrases, func(p i18n.Phrase) string { return p.In(lang) })
}

// word writes the plot's labels and the names of its traces in a language.
func (p *plot) word(lang i18n.Lang) {
	if p.inFull == nil {
		p.inFull = map[string]string{}
		p.labels = p.shown(p.labels)
	}
	if b := p.tallied.binning; b != nil {
		p.labels = p.shown(b.labels(lang))
	}
	p.lang, p.rowLabels = lang, p.shown(worded(lang, p.rows))
	names := make([]string, len(p.traces))
	for i, t := range p.traces {
		if names[i] = t.label.In(lang); names[i] == "" && len(names) > 1 {
			names[i] = lang.Sprintf("series %d", i+1)
		}
	}
	if !p.named {
		names = p.shown(names)
	}
	for i, name := range distinct(names) {
		p.traces[i].name = name
	}
}

// distinct numbers the names that occur more than once, which a legend would
// otherwise merge.
func distinct(names []string) []string {
	counts, seen := map[string]int{}, map[string]int{}
	for _, name := range names {
		counts[name]++
	}
	numbered := slices.Clone(names)
	for i, name := range names {
		if seen[name]++; counts[name] > 1 {
			numbered[i] += " (" + strconv.Itoa(seen[name]) + ")"
		}
	}
	return numbered
}

// english maps each translated name of a dimension to its name in a CSV file.
func (p *plot) english() map[string]string {
	english, names := map[string]string{}, []i18n.Phrase{p.xName, p.yName}
	if p.shape == tiles {
		names = append(names, p.traces[0].label)
	}
	for _, name := range names {
		english[name.In(p.lang)] = name.In(i18n.English)
	}
	return english
}

// Lang returns the chart's language.
func (c *Chart) Lang() i18n.Lang { return c.lang }

// SetLang changes the chart's own words, and keeps those that the user has put in their
// place. It edits the series, since making them again would undo changes by hand.
func (c *Chart) SetLang(lang i18n.Lang) {
	was, p := c.lang, c.plot
	if c.lang = lang; p == nil || cmp.Or(was, i18n.English) == cmp.Or(lang, i18n.English) {
		return
	}
	labels, rowLabels, traces := p.labels, p.rowLabels, slices.Clone(p.traces)
	p.word(lang)
	p.fitTraces()

	x, y := &c.Config.XAxisList[0], &c.Config.YAxisList[0]
	for text, phrase := range map[*string]i18n.Phrase{
		&c.Config.Title.Title: p.title, &c.Config.Subtitle: p.subtitle,
		&x.Name: p.xName, &c.axes.x.Name: p.xName, &y.Name: p.yName, &c.axes.y.Name: p.yName,
	} {
		if *text == phrase.In(was) {
			*text = phrase.In(lang)
		}
	}
	relabel(labels, p.labels, &x.Data, &c.axes.x.Data)
	relabel(rowLabels, p.rowLabels, &y.Data, &c.axes.y.Data)

	names, remarks := map[string]string{}, map[string]string{}
	for i, t := range traces {
		names[t.name] = p.traces[i].name
		for _, remark := range t.remarks {
			remarks[remark.In(was)] = remark.In(lang)
		}
	}
	for i := range c.Config.MultiSeries {
		s := &c.Config.MultiSeries[i]
		if option.Role(s.Id).Known() {
			s.Name = cmp.Or(names[s.Name], s.Name)
			points, _ := s.Data.([]opts.LineData) // only lines have remarks in words
			for j, point := range points {
				points[j].Name = cmp.Or(remarks[point.Name], point.Name)
			}
		}
		if s.MarkLines != nil {
			moveMarks(s.MarkLines.Data, labels, p.labels)
		}
	}
}

// relabel replaces the categories of the axes that still have the old ones.
func relabel(old, labels []string, axes ...*any) {
	for _, data := range axes {
		if has, ok := (*data).([]string); ok && slices.Equal(has, old) {
			*data = labels
		}
	}
}

// moveMarks keeps each mark at its category, whose label has changed.
func moveMarks(marks []any, old, labels []string) {
	for i, item := range marks {
		mark, _ := item.(opts.MarkLineNameXAxisItem)
		if at := slices.IndexFunc(old, func(label string) bool { return mark.XAxis == label }); at >= 0 {
			mark.XAxis = labels[at]
			marks[i] = mark
		}
	}
}
