package display_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// In a plain Go program the function runs once.
func ExampleExplore() {
	display.Explore(func(c *display.Controls) any {
		rate := c.FloatSlider("rate", 0, 1, 0.3, 0.1)
		years := c.Slider("years", 1, 30, 2)
		if c.Switch("compound", true) {
			return math.Pow(1+rate, float64(years)) > 1.6
		}
		return 1+rate*float64(years) > 1.6
	})
	// Output:
	// rate = 0.3, years = 2, compound = true
	// true
}

func ExampleNewControls() {
	c := display.NewControls(display.Values{"size": "99", "turn": "up"})
	fmt.Println(c.Slider("size", 1, 10, 4), c.Choice("turn", "ccw", "cw"))
	// Output: 10 ccw
}

func TestValuesAreMadeToFit(t *testing.T) {
	for given, want := range map[string]string{
		"0.30000000000000004": "0 0.3 a false", "2.6": "3 1 a false", "-1e300": "-5 -1 a false", "+Inf": "5 1 a false",
		"NaN": "1 0.5 a false", "": "1 0.5 a false", "os.Exit(1)": "1 0.5 a false", "b": "1 0.5 b false", "true": "1 0.5 a true",
		"-0.01": "0 0 a false",
	} {
		c := display.NewControls(display.Values{"n": given, "x": given, "c": given, "s": given})
		if got := fmt.Sprint(c.Slider("n", -5, 5, 1), c.FloatSlider("x", -1, 1.05, 0.5, 0.1), " "+c.Choice("c", "a", "b")+" ", c.Switch("s", false)); got != want {
			t.Errorf("%q gives %s, want %s", given, got, want)
		}
	}
	if got := display.NewControls(display.Values{"t": "가\r\n나\r\xff"}).Text("t", ""); got != "가\n나\n\ufffd" {
		t.Errorf("the text is %q", got)
	}
}

func TestEachValueOfASlider(t *testing.T) {
	c := display.NewControls(nil)
	c.FloatSlider("tenths", -0.1, 0.3, 0, 0.1)
	c.FloatSlider("thirds", 0, 1, 1, 1.0/3)
	c.Slider("one", 7, 7, 7)
	for i, want := range []string{"-0.1 0 0.1 0.2 0.3", "0 0.3333333333333333 0.6666666666666666 1", "7"} {
		if got := strings.Join(slices.Collect(c.List()[i].Each), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOneLabelIsOneControl(t *testing.T) {
	c := display.NewControls(display.Values{"n": "3"})
	if sum := c.Slider("n", 0, 5, 1) + c.Slider("n", 0, 5, 1); sum != 6 || len(c.List()) != 1 {
		t.Errorf("the sum is %d, from %v", sum, c.List())
	}
}

func TestMisuse(t *testing.T) {
	for want, misuse := range map[string]func(*display.Controls){
		`Controls.Slider("n"): the least value, 5, is above`: func(c *display.Controls) { c.Slider("n", 5, 1, 2) },
		"the first value, 9, is not from 0 to 5":             func(c *display.Controls) { c.Slider("n", 0, 5, 9) },
		"cannot go past":                                     func(c *display.Controls) { c.Slider("n", 0, math.MaxInt64, 0) },
		"must be numbers":                                    func(c *display.Controls) { c.FloatSlider("x", 0, math.NaN(), 0, 1) },
		"the step is 0":                                      func(c *display.Controls) { c.FloatSlider("x", 0, 1, 0, 0) },
		"is too small":                                       func(c *display.Controls) { c.FloatSlider("x", 0, 1, 0, 1e-15) },
		"miss the first value, 0.1":                          func(c *display.Controls) { c.FloatSlider("x", 0, 1, 0.1, 0.5) },
		"got 0 options":                                      func(c *display.Controls) { c.Choice("c") },
		`"a" is given twice`:                                 func(c *display.Controls) { c.Choice("c", "a", "a") },
		"needs a label":                                      func(c *display.Controls) { c.Switch(" ", true) },
		"another control has that label":                     func(c *display.Controls) { c.Text("a", ""); c.Switch("a", true) },
		"the limit is 256 KiB":                               func(c *display.Controls) { c.Text("t", strings.Repeat("x", 1<<20)) },
		"the limit is 64 controls": func(c *display.Controls) {
			for i := range 100 {
				c.Switch(fmt.Sprint(i), true)
			}
		},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s, want %s", got, want)
				}
			}()
			misuse(display.NewControls(nil))
		}()
	}
}
