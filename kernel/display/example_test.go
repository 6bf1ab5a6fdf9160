package display_test

import "github.com/sharkbook-go/sharkbook/kernel/display"

// A fish shows itself.
type fish struct{}

func (fish) Display(display.Options) (display.Bundle, error) {
	return display.Bundle{Forms: map[string][]byte{
		display.MIMEText: []byte("><>"),
		display.MIMEHTML: []byte("&#x1f41f;"),
	}}, nil
}

// Outside a cell, everything is printed as text.
func Example() {
	display.Markdown("**Round 1**")
	display.Show(fish{}, []int{1, 2})
	display.Update("round", 2)
	// Output:
	// **Round 1**
	// ><>
	// [1 2]
	// round: 2
}
