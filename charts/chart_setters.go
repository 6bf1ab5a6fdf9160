package charts

// In sets the language of the chart's own words: "en", the default, or "ko".
// Titles, names and labels that were given to it stay as they are.
func (c *Chart) In(lang string) *Chart {
	c.chart.SetLang(language("Chart.In", lang))
	return c
}

// Title sets the title.
func (c *Chart) Title(text string) *Chart {
	c.chart.Config.Title.Title = text
	return c
}

// Subtitle sets the line under the title.
func (c *Chart) Subtitle(text string) *Chart {
	c.chart.Config.Subtitle = text
	return c
}

// XLabel sets the title of the x axis.
func (c *Chart) XLabel(text string) *Chart {
	c.chart.Config.XAxisList[0].Name = text
	return c
}

// YLabel sets the title of the y axis.
func (c *Chart) YLabel(text string) *Chart {
	c.chart.Config.YAxisList[0].Name = text
	return c
}

// Alt replaces the description given to those who cannot see the chart.
func (c *Chart) Alt(text string) *Chart {
	c.chart.Alt = text
	return c
}

// Size sets the width and the height, each from 200 to 4,000 pixels.
func (c *Chart) Size(width, height int) *Chart {
	c.chart.Size(width, height)
	return c
}

// Names names the series in order, and shows the legend.
func (c *Chart) Names(names ...string) *Chart {
	c.chart.Names(names...)
	return c
}

// LogX makes the x axis logarithmic, or linear. On a log axis, a value that is
// not positive is marked at the edge.
func (c *Chart) LogX(log bool) *Chart {
	c.chart.LogX(log)
	return c
}

// LogY makes the y axis logarithmic, or linear. On a log axis, a value that is
// not positive is marked at the edge. Values past 1e250 always get a log axis.
func (c *Chart) LogY(log bool) *Chart {
	c.chart.LogY(log)
	return c
}

// MarkX draws a labelled vertical line at a number, a category or a date, which is
// a time.Time or its text. The axis grows to hold it. On a histogram, the line goes
// through the bar that counts the number.
func (c *Chart) MarkX(at any, label string) *Chart {
	c.chart.MarkX(at, label)
	return c
}

// MarkY draws a labelled horizontal line at a number of any type. The axis grows
// to hold it.
func (c *Chart) MarkY(at any, label string) *Chart {
	c.chart.MarkY(at, label)
	return c
}

// By splits a chart of a table by the values in a column: a colour for each, or
// on a heatmap a block of rows. The column may have up to 40 values.
func (c *Chart) By(column string) *Chart {
	c.chart.By(column)
	return c
}

// Stacked piles up the series of a [Bar] or a [HistogramOf], in place of setting them
// side by side. Negative values pile downwards.
func (c *Chart) Stacked() *Chart {
	c.chart.Stacked()
	return c
}

// Fit adds the least-squares line of each series of a [Scatter] or a [Line], and
// writes its formula and R² under the title. It is what [sim.Table.Fit] gives,
// but dates count in days from the first, or in hours if they span under two days.
//
// A fit is to the rows, not to their means. Past five series, only R² is written.
func (c *Chart) Fit() *Chart {
	c.chart.Fit()
	return c
}

// FitExponential is [Chart.Fit] with an exponential curve, which is straight on
// a log y axis. The values must be positive. See [sim.Table.FitExponential].
func (c *Chart) FitExponential() *Chart {
	c.chart.FitExponential()
	return c
}

// ErrorBars adds error bars to lines, dots or bars:
//
//	ErrorBars()               the 95% confidence interval of each mean
//	ErrorBars("sd")           from y minus a column to y plus it
//	ErrorBars("q1", "q3")     from one column to another
//
// With no arguments, the chart must be of a table in which rows share an x, or
// of the column mean of a Summary. A chart of slices takes slices for the names.
func (c *Chart) ErrorBars(ends ...any) *Chart {
	c.chart.ErrorBars(ends...)
	return c
}
