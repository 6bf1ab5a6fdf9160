// Package charts draws runs, boards, grids, tables and plain numbers.
//
//	charts.Population(wizardshark.Sample(5).Run(100)).Title("Sample 5")
//
// A [Chart] plots numbers, and is a go-echarts chart beneath. A [GridPicture]
// shows any two-dimensional state, and a [Figure] shows pictures side by side. An
// [Animation] replays a run, and a [Film] any pictures. Each shows itself as a
// cell's last value, has setters that change it and return it, and can be saved
// to a file. Its own words are English, unless its method In chooses Korean.
//
// No picture is ever blank: in a page it is an image first, and comes alive
// where scripts run. The same picture always gives the same bytes.
//
// A function here panics with a *sim.Error if its arguments make no sense,
// which a cell shows as a plain error.
package charts
