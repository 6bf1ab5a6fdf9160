package document

// An .ipynb file keeps the values of inline expressions in their cell's metadata.
// Jupyter passes them on untouched when cells are edited and run again, so they are
// saved with a fingerprint of the run, and are dropped once that does not match.

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

const valuesKey = "sharkbook_inline"

// An InlineValue is the text that an expression in prose gave.
type InlineValue struct {
	Code string `json:"code"`
	Text string `json:"text"`
}

type savedValues struct {
	Run    string        `json:"run"`
	Values []InlineValue `json:"values"`
}

// fingerprints returns, for each cell, a hash of the code before it and of the text
// of all the notebook's outputs.
func fingerprints(cells []*Cell) []string {
	hash := sha256.New()
	write := func(text string) {
		_, _ = io.WriteString(hash, string([]rune(text))) // as JSON holds it; a hash takes any write
	}
	for _, c := range cells {
		for _, output := range flatten(c.ShownOutputs()) {
			switch o := output.(type) {
			case Stream:
				write(o.Text)
			case Data:
				write(string(o.Forms[display.MIMEText]))
			case Failure:
				write(o.Message)
			}
		}
	}
	prints := make([]string, len(cells))
	for i, c := range cells {
		if c.Kind == Code && !isBlank(c.Source) {
			write("\x00" + c.Source)
		}
		prints[i] = fmt.Sprintf("%.8x", hash.Sum(nil))
	}
	return prints
}

// loadValues moves the values that still hold from the cells' metadata to their fields.
func loadValues(cells []*Cell) {
	var prints []string
	for i, c := range cells {
		value, ok := c.Metadata[valuesKey]
		if !ok {
			continue
		}
		if delete(c.Metadata, valuesKey); prints == nil {
			prints = fingerprints(cells)
		}
		var saved savedValues
		if json.Unmarshal([]byte(formatValue(value)), &saved) == nil && saved.Run == prints[i] {
			c.Values = saved.Values
		}
	}
}
