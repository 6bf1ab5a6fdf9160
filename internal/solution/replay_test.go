package solution

import "testing"

func TestCauseIn(t *testing.T) {
	for failure, want := range map[string]string{
		"debug t=3\nsignal: segmentation fault":                                                   "signal: segmentation fault",
		"#.\n.#\nTraceback (most recent call last):\n  File \"m.py\"\nKeyError: 3\nexit status 1": "KeyError: 3",
		"]\nm.js:2\nnull.x\n\nTypeError: no x\n    at Object\n\nNode.js v20\nexit status 1":       "TypeError: no x",
		"Exception in thread \"main\" java.lang.Error\n\tat Main.main\nexit status 1":             "Exception in thread \"main\" java.lang.Error",
		"step 2\npanic: no fish\n\ngoroutine 1 [running]:\nexit status 2":                         "panic: no fish",
		"main: m.cpp:3: int main(): Assertion `n > 0' failed.\nsignal: aborted":                   "main: m.cpp:3: int main(): Assertion `n > 0' failed.",
	} {
		if got := causeIn(failure); got != want {
			t.Errorf("the cause in %q is %q, want %q", failure, got, want)
		}
	}
}
