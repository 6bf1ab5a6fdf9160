package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/npm"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
)

// renderings are the files that a notebook is written to with its outputs.
type renderings struct {
	pageFlags
	live      liveFlags // of run alone
	names     []string
	site      string
	imageBase string
	lang      i18n.Lang
	ran       bool   // the outputs are those of a run just made, even if there are none
	identity  string // of a notebook that is in no file; see [notebookSource.identity]
}

func (r *renderings) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&r.names, "output", "o", nil, "write to `OUT`, a .html, .md or .ipynb file; repeatable")
	r.pageFlags.register(cmd)
	cmd.Flags().StringVar(&r.site, "for", "", "write a .md post as `SITE` renders it well: "+siteNames())
	cmd.Flags().StringVar(&r.imageBase, "image-base", "", "link a post's pictures under `URL`, where they will be hosted")
}

func siteNames() string {
	return lists.Join(export.Sites(), ", ", func(site *export.Site) string { return site.Name })
}

// findSite returns nil if no site has the name.
func findSite(name string) *export.Site {
	return lists.Find(export.Sites(), func(site *export.Site) bool { return strings.EqualFold(site.Name, name) })
}

func isPost(name string) bool {
	form, _ := document.FormOf(name)
	return form == document.Markdown
}

func isReport(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".html" || extension == ".htm"
}

// needRaster reports whether pictures are wanted as PNG and GIF. A post shows
// those, and a saved notebook keeps them for a later export.
func (r renderings) needRaster() bool {
	return slices.ContainsFunc(r.names, func(name string) bool { return !isReport(name) })
}

// check finds, before any work is done, the outputs that could not be written.
func (r renderings) check(input string) error {
	for _, name := range r.names {
		if form, err := document.FormOf(name); !isReport(name) && (err != nil || form == document.Script) {
			return usagef("cannot tell what to write to %s: the name must end in .html, .md or .ipynb", name)
		}
		if err := checkOutput(name, input); err != nil {
			return err
		}
	}
	hasPost := slices.ContainsFunc(r.names, isPost)
	switch base, err := url.Parse(r.imageBase); {
	case r.site != "" && findSite(r.site) == nil:
		return usagef("--for takes one of %s, not %q", siteNames(), r.site)
	case (r.site != "" || r.imageBase != "") && !hasPost:
		return usagef("--for and --image-base are for a post; name one with -o NAME.md")
	case r.noInput && !hasPost && !slices.ContainsFunc(r.names, isReport):
		return usagef("--no-input is for a report or a post; name one with -o NAME.html or -o NAME.md")
	case r.imageBase != "" && (err != nil || base.Host == "" && !strings.HasPrefix(r.imageBase, "/") || strings.ContainsAny(r.imageBase, "?#")):
		return usagef("--image-base takes the address of a folder, such as https://example.com/img or /img, not %q", r.imageBase)
	}
	return nil
}

// write renders every output before it writes any.
func (r renderings) write(ctx context.Context, n *document.Notebook, input string, stderr io.Writer) error {
	var steps, taken []string
	options := export.Options{
		File: input, Folders: r.folders, Lang: r.lang, NoInput: r.noInput, Warn: warner(stderr),
		Site: findSite(r.site), Outputs: r.names, IsTaken: wholefile.IsTaken,
		ImageBase: strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C").Replace(r.imageBase),
		Remind:    func(step string) { steps = append(steps, step) },
	}
	if r.embed && slices.ContainsFunc(r.names, isReport) {
		options.ECharts = findECharts(ctx, options.Warn)
	}
	var files []export.File
	for _, name := range r.names {
		options.Took = func(path, copyName string) { taken = noteTaken(taken, path, copyName, name) }
		rendered, err := untilCancelled(ctx, func() ([]export.File, error) { return r.render(n, name, options) })
		if err := context.Cause(ctx); err != nil {
			return err
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", name, err)
		}
		files = append(files, rendered...)
	}
	for _, f := range files {
		if err := makeFolderFor(f.Name); err != nil {
			return err
		}
	}
	for _, f := range files {
		origin := wholefile.Origin{Kind: wholefile.PostFile, Unfinished: n.Unfinished()}
		if slices.Contains(r.names, f.Name) {
			origin = originOf(f.Name, cmp.Or(r.identity, input), n, r.ran || n.HasOutputs())
		}
		if err := writeOutput(f.Name, f.Data, origin, stderr); err != nil {
			return err
		}
	}
	for _, line := range append(taken, r.live.published()...) {
		fmt.Fprintln(stderr, line)
	}
	if len(steps) > 0 {
		fmt.Fprintln(stderr, "Left to do by hand:")
	}
	for i, step := range steps {
		fmt.Fprintf(stderr, "  %d. %s\n", i+1, step)
	}
	return nil
}

func (r renderings) render(n *document.Notebook, name string, options export.Options) (files []export.File, err error) {
	var data []byte
	switch form, _ := document.FormOf(name); form {
	case document.Markdown:
		return export.Post(n, name, options)
	case document.IPYNB:
		data, err = document.Encode(n.ForJupyter(), form)
	default:
		if r.live.report != nil {
			return r.live.report.Files(n, name, options, r.embed)
		}
		data, err = export.HTML(n, options)
	}
	return []export.File{{Name: name, Data: data}}, err
}

// findECharts returns the library, or nil after a warning.
func findECharts(ctx context.Context, warn func(string)) []byte {
	library, err := npm.ECharts().Find(ctx)
	if err != nil {
		warn(fmt.Sprintf("ECharts is not embedded, so charts will be still pictures when offline: %v", err))
	}
	return library
}

// noteTaken adds to a list, once, the line that says where a local file went.
func noteTaken(list []string, path, copyName, output string) []string {
	line := fmt.Sprintf("Copied %s to %s", path, copyName)
	if copyName == "" {
		line = fmt.Sprintf("Embedded %s in %s", path, output)
	}
	if slices.Contains(list, line) {
		return list
	}
	return append(list, line)
}
