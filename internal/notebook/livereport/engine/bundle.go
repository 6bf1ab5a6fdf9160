package engine

import (
	"bytes"
	"compress/gzip"
	"encoding/gob"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
)

// A Bundle is a notebook as it is published beside its live report. Anyone can read all of it.
type Bundle struct {
	// File is the last element of the name of the notebook's file.
	File     string
	Program  bool
	Metadata document.Metadata
	Cells    []Cell
	// RunLang and PageLang are as Lang in runner.Options and in export.Options.
	RunLang, PageLang       i18n.Lang
	AllowErrors, HasECharts bool
	// Embedded is as in export.Options, and Record as in runner.Options.
	Embedded map[string]string
	Record   []byte
	// Files holds those that cells may read, by their paths from the notebook's folder. A folder's ends in a slash.
	Files map[string][]byte
}

// A Cell is one of a bundle's, with the outputs that its report shows.
type Cell struct {
	document.Cell
	Limit Limit
	// Shell says that it has shell lines, and UsesOthers that it needs earlier cells.
	Shell, UsesOthers bool
}

// A Limit is a reason why a cell keeps the outputs that it was published with.
type Limit int

// The limits.
const (
	None Limit = iota
	// CodeRemoved is for a cell that has no source, and holds its place for the numbers of the others.
	CodeRemoved
	// LinesNeedProcess is for one that is run without its shell lines, and its magics that start a program.
	LinesNeedProcess
	// GoNeedsProcess is for one whose Go starts a program, or needs a cell that does. It is not run until it is edited.
	GoNeedsProcess
)

func registerTypes() {
	for _, value := range []any{document.Stream{}, document.Data{}, document.Failure{}, document.Panel{}, document.Metadata{}, []any{}} {
		gob.Register(value)
	}
}

// Encode returns the bundle as a file.
func (b *Bundle) Encode() ([]byte, error) {
	registerTypes()
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	err := errors.Join(gob.NewEncoder(w).Encode(b), w.Close())
	return file.Bytes(), err
}

// Decode undoes [Bundle.Encode], given the file unzipped, as a browser passes it on.
func Decode(data []byte) (*Bundle, error) {
	registerTypes()
	var b Bundle
	return &b, gob.NewDecoder(bytes.NewReader(data)).Decode(&b)
}

// Unpack writes the bundle's files, from the current folder.
func (b *Bundle) Unpack() error {
	for name, content := range b.Files {
		dir, file := filepath.Split(filepath.FromSlash(name))
		err := os.MkdirAll(filepath.Clean(dir), 0o777)
		if err == nil && file != "" {
			err = os.WriteFile(dir+file, content, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Edits holds the sources that a reader has given cells, by their indexes.
type Edits map[int]string

// Notebook returns the notebook with some edits, and with the outputs that it was published with.
func (b *Bundle) Notebook(edits Edits) *document.Notebook {
	n := &document.Notebook{Metadata: b.Metadata, Program: b.Program}
	for i, published := range b.Cells {
		c := published.Cell
		if source, edited := edits[i]; edited && published.IsEditable() {
			c.Source = source
		}
		n.Cells = append(n.Cells, &c)
	}
	return n
}

// IsEditable reports whether the page shows the cell as code.
func (c Cell) IsEditable() bool {
	return c.Kind == document.Code && strings.TrimSpace(c.Source) != ""
}

func (b *Bundle) pageOptions() export.Options {
	options := export.Options{File: b.File, Lang: b.PageLang, Embedded: b.Embedded}
	if b.HasECharts { // The page has the library, and a patch never touches it.
		options.ECharts = []byte{}
	}
	return options
}

// download returns the notebook as a file with some edits, in its own form if that can hold it.
func (b *Bundle) download(edits Edits) (file Download, err error) {
	n := b.Notebook(edits)
	if n.Program {
		return Download{b.File, n.Cells[0].Source + "\n"}, nil
	}
	for i, c := range n.Cells {
		if c.Outputs, c.Values, c.Count = nil, nil, 0; b.Cells[i].Limit == CodeRemoved {
			n.Cells[i] = nil
		}
	}
	n.Cells = slices.DeleteFunc(n.Cells, func(c *document.Cell) bool { return c == nil })
	own, _ := document.FormOf(b.File)
	for _, form := range []document.Form{own, document.IPYNB} {
		var data []byte
		if data, err = document.Encode(n, form); err == nil && form != "" {
			return Download{b.File[:len(b.File)-len(filepath.Ext(b.File))] + string(form), string(data)}, nil
		}
	}
	return file, err
}
